"""The type of a namespace. Editors and type checkers read its members in the stub beside this."""

from types import ModuleType

Namespace = ModuleType
