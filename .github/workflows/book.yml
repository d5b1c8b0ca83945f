# Tests and builds the book, and publishes the default branch to GitHub Pages.
# With an edition.yml, run.py only builds: the tests are of the full book.
# To publish a fork, set Settings > Pages > Source to "GitHub Actions".
name: Book

on:
  push:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04 # has Chrome, Firefox and npm
    timeout-minutes: 90
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
          cache: pip
      - name: Install the marker's sandbox and WebKit
        if: hashFiles('edition.yml') == ''
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq bubblewrap webkit2gtk-driver xvfb
          # Ubuntu otherwise denies bubblewrap the namespaces that it is made of.
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Find the site's address
        id: pages
        uses: actions/configure-pages@v6
        continue-on-error: true # a fork that does not publish is still tested
      - name: Build and test
        run: python run.py test
        env:
          CI_PAGES_URL: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _build/html

  publish:
    if: github.event_name != 'pull_request' && github.ref_name == github.event.repository.default_branch
    needs: build
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
