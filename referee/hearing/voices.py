from referee.audio import Samples


class Voices:
    names: list[str] = []

    def identify(self, sound: Samples) -> str | None:
        return None

    def enrol_from_files(self, samples: dict[str, str]) -> None:
        pass

    @classmethod
    def remembered(cls, names: list[str]) -> "Voices":
        return cls()
