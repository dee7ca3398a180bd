name: milcourse
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.11
  - click>=8.2
  - contourpy>=1.2.1
  - h5py>=3.11
  - imagecodecs>=2026.3.6
  - ipykernel>=6.29
  - ipywidgets>=8.1.5
  - jinja2>=3.1.2
  - joblib>=1.4
  - jupyter_client>=8.6
  - jupyter_server>=2.19
  - jupytext>=1.17
  - lazy-loader>=0.4
  - llvmlite>=0.45
  - matplotlib-base>=3.9
  - nbclient>=0.10
  - nbformat>=5.10
  - nbval>=0.11
  - numpy>=2.0
  - openpyxl>=3.1
  - packaging>=24.2
  - pandas>=2.2.2
  - pillow>=10.3
  - psutil>=5.9.4
  - pytest>=8.2
  - scikit-learn>=1.6
  - scipy>=1.15
  - tifffile>=2026.3.3
  - tqdm>=4.66
  - python-xxhash>=3.4
  # pyproject.toml caps these on Intel Macs, where pip would otherwise replace conda's builds.
  # This file cannot name a platform, so here the caps hold everywhere.
  - argon2-cffi-bindings<26
  - nbconvert<7.18
  - numba>=0.62,<0.63
  - pip
  - pip:
      - jupyterlab>=4.7  # from pip, since conda-forge may not have one so new
      - --editable .
