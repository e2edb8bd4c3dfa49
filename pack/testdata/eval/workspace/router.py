A file that cases can name.
