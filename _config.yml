# For a course of your own, leave this file alone and add edition.yml: see book/guide/publishing.md.
title: Beyond the Training Set
author: The contributors to Beyond the Training Set

# Where the Binder, Colab and JupyterHub buttons fetch the notebooks from. Leave the address empty
# on GitHub Actions, GitLab CI or Read the Docs: the build then takes it, and the branch, from the
# service, so that a fork launches itself. With no address, pages offer only the download.
repository:
  url: ""
  branch: main
launch_buttons:
  binderhub_url: https://mybinder.org
  colab_url: https://colab.research.google.com
  jupyterhub_url: "" # your own hub, which needs nbgitpuller and genlib installed

# Where the site is published, such as https://example.edu/book/. Downloaded notebooks and released
# coursework get genlib from there, and their links lead there.
html:
  baseurl: ""

only_build_toc_files: true
exclude_patterns:
  - ".*" # or .venv is crawled, whatever only_build_toc_files says
  - "**/masters" # the coursework's solutions are never published
  - README.md
  - benchmarks
  - genlib
  - my-papers
  - tests
  - venv

execute:
  execute_notebooks: force # book/_ext/outputs.py runs each notebook, or reuses its last run
  exclude_patterns: ["book/coursework/*"] # these are for the student to complete
  timeout: 600
  stderr_output: error
  raise_on_error: true # or a failing cell would exit 0
  show_tb: true

latex:
  use_jupyterbook_latex: false

sphinx:
  local_extensions:
    book._ext: .
  config:
    # Replaces Jupyter Book's list, whose other members bring scripts that this site does not use.
    extensions:
      - myst_nb
      - jupyter_book
      - sphinx_external_toc
      - sphinx.ext.autodoc
      - sphinx.ext.napoleon
      - book._ext

    html_theme: textbook
    html_context:
      subtitle: An executable book on generalisation in machine learning
      licence: Text under CC BY 4.0, code under the BSD 3-Clause licence.
    html_static_path: [book/_static]
    html_copy_source: false
    html_use_index: false
    html_domain_indices: false
    html_permalinks_icon: "#"
    numfig: false

    myst_enable_extensions: [amsmath, colon_fence, deflist, dollarmath]
    myst_heading_anchors: 3
    nb_ipywidgets_js: {} # the default fetches require.js from the web
    nb_merge_streams: true # or a print could be split differently from one build to the next

    autodoc_member_order: bysource
    autodoc_typehints: none
    autodoc_preserve_defaults: true
    default_role: literal
    napoleon_use_ivar: true
    napoleon_use_param: false
    napoleon_use_rtype: false
    toc_object_entries: false
    nitpick_ignore_regex: [["py:(class|obj)", ".*"]] # types from packages that are not in the book
