"""What a school's own Jupyter loads by name: `%load_ext gravitykit.school.kernel`."""
