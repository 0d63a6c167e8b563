"""The commands that make and change a teacher's folder."""
