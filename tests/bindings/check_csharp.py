"""The C# binding compiles as C# 7 without warnings, passes its suite and matches its twin."""

from bound import BUILD, HERE, ROOT, Check, c_layout, run, twin

CSHARP = ROOT / "bindings/csharp"
MCS = ["mcs", "-langversion:7", "-warn:4", "-warnaserror", "-optimize"]


def plain(lines):
    return sorted(line.lower().replace("_", "") for line in lines)


class CSharp(Check):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        library = cls.folder / "Grue.Bindings.dll"
        run(*MCS, "-unsafe", "-t:library", f"-out:{library}", *CSHARP.glob("Grue/*.cs"))
        run(*MCS, f"-r:{library}", f"-out:{cls.folder}/Guard.exe", CSHARP / "example/Guard.cs")
        run(*MCS, "-unsafe", f"-r:{library}", f"-out:{cls.folder}/Suite.exe", HERE / "Suite.cs")

    def mono(self, program, *words):
        return run("mono", self.folder / program, *words, env={"LD_LIBRARY_PATH": BUILD})

    def test_layouts_are_those_of_c(self):
        self.assertEqual(plain(self.mono("Suite.exe", "--layout").splitlines()), plain(c_layout()))

    def test_the_suite(self):
        self.assertIn("passed AFrameMakesNoGarbage", self.mono("Suite.exe", HERE / "zoo.yaml"))

    def test_the_example(self):
        content = CSHARP / "example/hall.yaml"
        output = self.mono("Guard.exe", content)
        self.assertRegex(output, "(?s)is normal.*is confused.*is alerted.*catches tom")
        self.assertEqual(output.splitlines()[-1], twin("csharp", content))
