site_name: tabletop
site_description: Tabletop rules as typed state and pure step functions.
use_directory_urls: false

theme:
  name: readthedocs
  highlightjs: false # It comes from another host, and Pygments does the job at build time.
  navigation_depth: 2
extra_css: [reference/style.css]

exclude_docs: |
  __pycache__/
  /reference/*.py
not_in_nav: /examples/

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

markdown_extensions:
  - toc: { permalink: true }
  - pymdownx.highlight: { noclasses: true }
  - pymdownx.superfences

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            extensions: [docs/reference/signatures.py]
            filters: public
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            show_if_no_docstring: true
            show_root_heading: true
            show_signature_annotations: true
            show_source: false
            signature_crossrefs: true
            line_length: 80

nav:
  - Home: index.md
  - Tutorial: tutorial.md
  - Concepts: concepts.md
  - Play:
      - command-line.md
      - saves.md
      - pictures.md
  - Change the rules:
      - house-rules.md
      - cookbook.md
      - editing.md
      - property-testing.md
      - analysis.md
  - Build on it:
      - embedding.md
      - rpc.md
      - dice.md
      - tables.md
      - new-game.md
      - card-games.md
      - learning.md
  - Games:
      - miru.md
      - bitparty.md
      - infinite-generation.md
      - lowgood.md
      - mass-combat.md
      - contest.md
      - fkr.md
      - hexcrawl.md
  - API reference:
      - Overview: reference/index.md
      - reference/tabletop.md
      - reference/dice.md
      - reference/tables.md
      - reference/blocks.md
      - reference/analysis.md
      - reference/testing.md
      - reference/rpc.md
      - reference/rl.md
      - reference/miru.md
      - reference/bitparty.md
      - reference/infinite-generation.md
      - reference/lowgood.md
      - reference/mass-combat.md
      - reference/contest.md
      - reference/fkr.md
      - reference/hexcrawl.md
  - About:
      - architecture.md
      - performance.md
      - credits.md
