# Tests every change, and publishes main's site to GitHub Pages.
# To switch that on, choose "GitHub Actions" as the source under the repository's Settings, Pages.
name: Test and publish

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # As root on Debian, the test command installs the browsers, Golly and Hugo for itself.
    container:
      image: rust:1-bookworm
      options: --shm-size=1g
    timeout-minutes: 60
    env:
      # Firefox does not start in a home folder that is another user's, as a container's is by default.
      HOME: /root
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: cargo xtask test
      - uses: actions/upload-pages-artifact@v3
        with:
          path: dist

  publish:
    if: github.ref == 'refs/heads/main' && github.event_name != 'pull_request'
    needs: test
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
