name: milcourse
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - click>=8.2
  - ipyevents>=2.0.2
  - ipykernel>=6.29,<7
  - ipywidgets>=8.1.5
  - joblib>=1.4
  - jupyterlab>=4.3
  - jupytext>=1.16.4
  - matplotlib-base>=3.9
  - nbclient>=0.10
  - nbformat>=5.10
  - nbval>=0.11
  - numba>=0.62
  - numpy>=2.0
  - pandas>=2.2.2
  - pillow>=10.3
  - pytest>=8.2
  - scikit-learn>=1.6
  - scipy>=1.15
  - threadpoolctl>=3.5
  - tqdm>=4.66
  - pip
  - pip:
      - --editable .
