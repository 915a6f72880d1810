title: Graphical models, checked
author: ""
only_build_toc_files: true
bibtex_bibfiles: [references.bib]

html:
  favicon: _static/icon.svg

execute:
  timeout: 300
  stderr_output: remove # The extension reports it, as a warning.

parse:
  myst_enable_extensions: [amsmath, colon_fence, dollarmath]

latex:
  use_jupyterbook_latex: false

sphinx:
  extra_extensions:
    - sphinx.ext.autodoc
    - sphinx.ext.napoleon
    - sphinx_exercise
    - sphinx_proof
  local_extensions:
    press: . # Catalogue entries, exercises, and failing on a wrong verdict.
    live: . # The checker in the page. Take this line out for a book with none.
  recursive_update: true
  config:
    # A chapter runs as it is read, so that its text can quote values with {eval}.
    nb_execution_mode: inline
    nb_eval_name_regex: "."
    nb_code_prompt_show: Show the code
    nb_code_prompt_hide: Hide the code
    myst_heading_anchors: 3
    smartquotes_action: q # Two hyphens are an edge, not a dash.
    togglebutton_hint: Show
    togglebutton_hint_hide: Hide
    bibtex_default_style: plain

    default_role: literal
    add_module_names: false
    # Methods that come from str, from an exception or from a mapping are left out.
    autodoc_default_options:
      members: true
      imported-members: true
      undoc-members: true
      inherited-members: str, BaseException, Mapping, Sequence, tuple, Enum
    autodoc_member_order: bysource
    autodoc_typehints: none
    napoleon_google_docstring: false
    napoleon_custom_sections: [[Attributes, params_style]]
    napoleon_use_param: false
    napoleon_use_rtype: false

    # With npm, the site has its own copy of this. The style sheet scales its SVG to fit.
    mathjax_path: https://cdn.jsdelivr.net/npm/mathjax@3.2.2/es5/tex-svg-full.js
    mathjax3_config:
      options: {enableMenu: false} # Its menu would fetch more from the web.
    html_context: {default_mode: auto}
    html_show_copyright: false
    html_copy_source: false
    html_domain_indices: false
    html_theme_options:
      use_download_button: false
      use_fullscreen_button: false
      footer_content_items: []
      navbar_persistent: []
