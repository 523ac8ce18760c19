# Publishes the course as a site. In a fork: enable Actions, choose "GitHub Actions" as the source
# under Settings > Pages, and run this workflow. To run it at each push as well, set the
# repository's variable PUBLISH_SITE to true.
name: Publish the site

on:
  workflow_dispatch:
  push:
    branches: [main]

permissions:
  contents: read
  pages: write
  id-token: write

concurrency:
  group: pages

jobs:
  publish:
    if: github.event_name == 'workflow_dispatch' || vars.PUBLISH_SITE == 'true'
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v4
        with:
          node-version: "22"
      - run: pip install ".[site]"
      # Notebooks in assignments/ are published too. Keep their .py files, with the solutions, out
      # of a public repository.
      - run: |
          shopt -s nullglob
          added=()
          for notebook in assignments/*.ipynb; do added+=(--add "$notebook"); done
          puzzlelib site _site "${added[@]}"
      - uses: actions/upload-pages-artifact@v3
      - id: deployment
        uses: actions/deploy-pages@v4
