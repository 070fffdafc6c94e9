"""What every judgement has in common."""

from abc import ABC, abstractmethod


class Judgement(ABC):
    """It is true if it passed, so `assert report` can fail."""

    @property
    @abstractmethod
    def passed(self) -> bool:
        """Whether nothing is wrong."""

    def __bool__(self) -> bool:
        return self.passed

    def assert_passed(self) -> None:
        """Raises AssertionError with the whole report, which pytest would shorten in an `assert`."""
        __tracebackhide__ = True
        if not self.passed:
            raise AssertionError(str(self))
