name: truco-tutor
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.14
  - pip
  # The rest comes by pip, because the tutor needs a newer Voilà than conda-forge has.
  - pip:
      - .
