"""The suite's own pytest options, as a plugin so that they work whichever paths are given."""


def pytest_addoption(parser):
    add = parser.getgroup("conformance", "the xops reference suite").addoption
    add(
        "--family",
        action="append",
        default=[],
        help="take only the records in conformance/records/FAMILY.py; repeatable.",
    )
    add(
        "--exhaustive",
        action="store_true",
        help="give the slow checks every record and sample, rather than a seeded few.",
    )


def pytest_configure(config):
    config.addinivalue_line("markers", "records(where, one_in, dtypes): what a check takes.")
