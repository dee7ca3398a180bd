"""``python -m milcourse`` is the ``milcourse`` command."""

from milcourse.course.cli import main

if __name__ == "__main__":
    main(prog_name="milcourse")
