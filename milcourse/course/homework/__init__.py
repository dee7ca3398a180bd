"""``milcourse homework``: from a lecturer's file to notebooks, and to marks.

`source_file` runs the file, and `cells` makes its notebooks. `key` draws each question's cases,
with the help of `ties` and `nudging`, and `mutating` adds to them. The build then has `review`
look at the cases, and `proving` mark both notebooks.
"""
