# Publishes the site on GitHub Pages. In the repository's settings, set Pages' source to Actions.
name: site

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    permissions:
      contents: write
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - id: pages
        uses: actions/configure-pages@v5
      - run: python3 run.py site --url "$URL" --colab-branch colab-lessons
        env:
          URL: ${{ steps.pages.outputs.base_url }}
      - name: Put the Colab copies on their own branch, since Colab opens links only to GitHub
        run: |
          export GIT_INDEX_FILE="$RUNNER_TEMP/index"
          git --work-tree=site/colab add --all
          commit=$(git -c user.name=site -c user.email=site@invalid commit-tree -m "The lessons for Colab" "$(git write-tree)")
          git push --force origin "$commit:refs/heads/colab-lessons"
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site
      - id: deployment
        uses: actions/deploy-pages@v4
