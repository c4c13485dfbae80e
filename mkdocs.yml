site_name: tabletop
site_description: Tabletop rules as typed state and pure step functions.
use_directory_urls: false

theme:
  name: material
  font: false # Web fonts come from another host.
  icon: { logo: material/dice-d20 }
  favicon: images/icon.svg
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: { icon: material/weather-night, name: Switch to dark }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: { icon: material/weather-sunny, name: Switch to light }
  features:
    - content.code.copy
    - navigation.footer
    - navigation.tabs
    - search.highlight
    - toc.follow
extra_css: [style.css]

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
  - toc: { permalink: true, toc_depth: 3 }
  - pymdownx.highlight
  - pymdownx.superfences

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            docstring_section_style: list
            extensions: [docs/reference/signatures.py]
            filters: public
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            show_if_no_docstring: true
            show_labels: false
            show_root_heading: true
            show_signature_annotations: true
            show_source: false
            signature_crossrefs: true
            line_length: 72

nav:
  - Start:
      - Home: index.md
      - tutorial.md
      - concepts.md
  - Play:
      - web.md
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
