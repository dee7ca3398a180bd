"""``milcourse homework``: from a lecturer's file to notebooks, and to marks."""
