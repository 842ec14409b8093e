name: Newest and oldest releases

on:
  schedule:
    - cron: "17 4 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  nox:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        python: ["3.x"]
        session: [newest(unit), newest(numpy), newest(torch-cpu), newest(jax), newest(dask)]
        include:
          - { python: "3.11", session: oldest-torch }
          # The newest Python may have no PyTorch yet, and then that part is skipped above.
          - { python: "3.13", session: newest(torch-cpu) }
          - { python: "3.13", session: installs }
    env:
      # PyTorch's CPU build, in place of gigabytes of CUDA.
      PIP_EXTRA_INDEX_URL: https://download.pytorch.org/whl/cpu
      XOPS_PYTHON: python
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
          check-latest: true
      - run: python bootstrap.py -s "${{ matrix.session }}"
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: results-${{ strategy.job-index }}
          path: reports/
          if-no-files-found: ignore
