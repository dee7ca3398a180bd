"""One package per lesson, holding its exercises, widgets and figures.

A notebook imports its own: ``from milcourse.lessons import bags as lesson``.
"""
