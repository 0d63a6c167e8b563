"""The third stage: HTML, from a page and what its code gave."""
