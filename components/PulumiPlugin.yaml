runtime:
  name: python
  options:
    # Named, or an older language host installs into the machine's own Python.
    virtualenv: venv
