// The race and its racers.
using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using Kartwit;
using UnityEngine;

static partial class Cases {
    static void TheSampleRacesToItsFinish() {
        var sample = new GameObject("Kart race").AddComponent<KartRace>();
        sample.behaviourFile = Text("rammer", File.ReadAllText("rammer.yaml"));
        sample.laps = 1;
        Simulation.Run(0.1f);
        KartwitRace race = sample.GetComponent<KartwitRace>();
        Vector3[] grid = race.Racers.Select(racer => racer.transform.position).ToArray();
        Simulation.Run(1.5f);
        Expect(race.Racers.Select(racer => racer.transform.position).SequenceEqual(grid), "the karts wait on the grid");
        Expect(race.Racers.All(racer => racer.Standing.Place == racer.id + 1), "they stand in the order of their ids");
        int trouble = 0;
        race.Happened += (racer, happened) => trouble += happened.Kind == EventKind.Warp ? 1 : 0;
        for (int i = 0; i < 400; i++) {
            Simulation.Run(0.1f);
            trouble += race.Racers.Count(racer => racer.Standing.OffRoad);
        }
        ExpectLogged("finishes in place", 6);
        Expect(trouble == 0, "none leaves the road");
        Simulation.Send(race, "OnDrawGizmosSelected");
        Expect(Simulation.GizmoLines > 100, "the gizmos show the road");
    }

    static void StaleHandlesThrow() {
        KartwitRace race = RingRace();
        KartwitRacer racer = Kart(race), leaver = Kart(race), stranger = Kart(RingRace());
        racer.SetParam("pace", 0.9f); // before its Start
        race.Happened += (subject, happened) => leaver.enabled = false;
        Simulation.Run(0.5f);
        Expect(race.Racers.Count == 1 && leaver.Throttle == 0, "a racer may leave during an event");
        ExpectThrown("was removed", () => leaver.SetParam("pace", 1));
        ExpectThrown("was removed", () => leaver.Health());
        ExpectThrown("another race", () => race.ReportHit(racer, stranger));
        leaver.enabled = true;
        Expect(race.Find(leaver.Handle) == leaver && leaver.Id == 1, "it may join again");

        Simulation.Destroy(race.track);
        Simulation.Run(0.5f);
        Expect(racer.Throttle > 0, "the race outlives its track");
        Simulation.Destroy(race);
        Simulation.Run(0.5f);
        ExpectThrown("stale handle", () => racer.SetParam("pace", 1));
        Expect(racer.Throttle == 0, "a racer whose race has gone lets go");
    }

    static void APlayerHandsOver() {
        KartwitRacer racer = Kart(RingRace());
        racer.isPlayer = true;
        Simulation.Run(3);
        Expect(!racer.IsBot && racer.Throttle == 0 && Simulation.Inspect(racer) == "", "a player is only observed");
        racer.isPlayer = false;
        Simulation.Run(3);
        Expect(racer.Standing.Progress > 10, "the bot takes over");
    }

    // Its racer is a child of the body, off its centre and facing backwards.
    static void AFallenRacerIsPutBack() {
        KartwitRace race = RingRace();
        Transform root = new GameObject("Body").AddComponent<Rigidbody>().transform;
        var racer = new GameObject("Racer").AddComponent<KartwitRacer>();
        racer.transform.SetParent(root);
        racer.transform.localPosition = new Vector3(2, 1, 0);
        racer.transform.localRotation = Quaternion.LookRotation(new Vector3(0, 0, -1), Vector3.up);
        racer.race = race;
        racer.reportHealth = false;
        Simulation.Run(0.5f);
        root.position += new Vector3(0, -50, 0);
        for (int i = 0; i < 500 && racer.transform.position.y < 0; i++)
            Simulation.Run(Time.fixedDeltaTime);
        Location place = race.track.Track.Locate(racer.transform.position.ToVec3(), new Vec3());
        Expect(race.track.Track.OnRoad(place) && Math.Abs(place.Height - racer.rideHeight) < 0.01, "it is over the road");
        Expect(Vector3.Dot(racer.transform.forward, race.track.Track.GetRoad(place).Forward.ToVector3()) > 0.95, "it faces forwards");
    }

    static void HealthIsReported() {
        KartwitRacer racer = Kart(RingRace());
        racer.Sensing += (ref State state) => state.Velocity = new Vec3(3.6 * state.Velocity.X, 0, 3.6 * state.Velocity.Z);
        Simulation.Run(15);
        string finding = racer.Health()[0].Text;
        Expect(Simulation.Inspect(racer).Contains(finding), "the inspector shows the finding");
        ExpectLogged(racer.Health()[0].Advice);
    }

    static void OneBadRacerStopsNoOther() {
        KartwitRace race = RingRace();
        KartwitRacer bad = Kart(race), good = Kart(race);
        bad.Sensing += (ref State state) => state.SpeedFactor = float.NaN;
        Simulation.Run(2);
        ExpectLogged("kwit_race_set_state", 100);
        Expect(good.Standing.Time > 1, "the other races on");
    }

    static void StateReachesTheDump() {
        KartwitRace race = RingRace();
        race.dumpFile = "race.jsonl";
        race.builtInDirector = "rubber_band.yaml";
        race.Describing += (ref RaceDesc desc) => desc.MaxHits = 1;
        KartwitRacer racer = Kart(race), rival = Kart(race);
        bool touching = false;
        racer.Sensing += (ref State state) => touching = state.Condition.HasFlag(Condition.Touching);
        Simulation.Collide(racer, Vector3.up);
        Simulation.Run(Time.fixedDeltaTime);
        Expect(!touching, "the ground is no contact");
        Simulation.Collide(racer, Vector3.right);
        race.ReportHit(racer, rival);
        ExpectThrown("max_hits", () => race.ReportHit(racer, null));
        KartwitRacer attacker = null;
        race.Happened += (victim, happened) => attacker = happened.Kind == EventKind.Hit ? race.Find(happened.Other) : attacker;
        Simulation.Run(Time.fixedDeltaTime);
        Expect(touching && attacker == rival, "a wall is, and a hit names its attacker");
        Simulation.Run(1);
        Simulation.Destroy(race);
        Expect(File.ReadAllText("race.jsonl").Contains("follow_line"), "the dump is written");
    }

    static void ClosuresServeAsCallbacks() {
        KartwitRacer racer = Kart(RingRace());
        int events = 0, rows = 0;
        ExplainFn count = (IntPtr user, ref Explanation row) => rows++;
        racer.race.Race.Listen((IntPtr user, ref Kartwit.Event heard) => events++, IntPtr.Zero);
        Simulation.Run(0.5f);
        racer.race.Race.Explain(racer.Handle, count, IntPtr.Zero);
        Expect(events > 0 && rows > 0, "both are called");

        bool isRefused = false;
        try {
            Marshal.GetFunctionPointerForDelegate(count);
        } catch (SystemException) {
            isRefused = true;
        }
        Expect(isRefused != hasJit, "only a JIT could give the closure itself to C");
    }

    static void StepsMakeNoGarbage() {
        KartwitRace race = RingRace();
        race.waiting = true;
        Kart(race, Asset());
        Simulation.Run(3);
        MethodInfo method = typeof(KartwitRace).GetMethod("FixedUpdate", BindingFlags.Instance | BindingFlags.NonPublic);
        var step = (Action)Delegate.CreateDelegate(typeof(Action), race, method);
        step();
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int i = 0; i < 300; i++)
            step();
        Expect(GC.GetAllocatedBytesForCurrentThread() == before, "a step allocates nothing");
    }
}
