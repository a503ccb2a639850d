- id: dialog-lint
  name: dialog-lint
  description: Check chatbot dialog files and dialog sets.
  entry: dialog-lint
  language: python
  # Editing or deleting one file breaks others, so every commit checks the whole repository.
  pass_filenames: false
  always_run: true
