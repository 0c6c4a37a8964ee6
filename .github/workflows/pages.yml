# Publishes the static site. Choose "GitHub Actions" under Settings > Pages, then run it from the
# Actions tab. It is started by hand: a build reaches every learner's device and may upgrade what
# is stored there, which publishing an older one does not undo.
name: Publish the site

on: workflow_dispatch

permissions: {}

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v5
        with:
          node-version: "22"
      - run: python -m pip install .
      - run: truco-tutor site site
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site

  # Only this job may publish, and it runs none of the project's code or its libraries'.
  deploy:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
