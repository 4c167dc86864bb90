"""One blueprint for each subject, named like its templates and tests."""
