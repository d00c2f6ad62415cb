- id: skill-studio-check
  name: Check Agent Skills
  description: Says what would keep skills from working.
  entry: skill-studio check
  args: [.]
  language: python
  pass_filenames: false
