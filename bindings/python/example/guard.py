"""A thief trips behind a shed. The watchman comes to look, sees him and runs him down."""

from pathlib import Path

import grue

DT = 0.02


def main() -> None:
    pack = grue.Pack(Path(__file__).with_name("yard.yaml"))
    with grue.World(pack, seed=7, why=True) as world:
        guard = world.spawn("watchman", (3.5, 2.5), facing=180, name="walt")
        thief = world.spawn("thief", (12.5, 2.5), player=True, name="tom")
        state, caught = None, False
        for frame in range(1500):
            thief.position = grue.Vec3(12.5 + frame / 128, 2.5)
            world.write_bodies([guard, thief])
            if frame == 50:
                world.sound(thief.position, radius=15, source=thief.actor)
            for intent in world.step(DT):
                world.apply(intent, guard, DT)  # your own movement goes here
                caught |= intent.kind == grue.IntentKind.OUTPUT and intent.name == "capture"
            if (now := world.info(guard.actor).state) != state:
                print(f"{world.time:5.2f}s  walt is {(state := now)}")
            if caught:
                print(f"{world.time:5.2f}s  walt catches tom")
                break
        print(*world.why(guard.actor), sep="\n")
        print(f"hash {world.hash:016x}")


if __name__ == "__main__":
    main()
