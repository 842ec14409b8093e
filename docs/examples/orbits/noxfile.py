"""A session for each backend. Together they write reports/report.html."""

import nox

PACKAGES = {"numpy": [], "torch-cpu": ["torch"], "jax": ["jax"], "dask": ["dask[array]"]}


@nox.session
@nox.parametrize("backend", list(PACKAGES), ids=list(PACKAGES))
def tests(session, backend):
    session.install(".", "pytest", *PACKAGES[backend])
    session.run("pytest", f"--xops-backend={backend}", "--xops-report=reports", *session.posargs)
