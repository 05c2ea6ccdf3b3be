// Runs each case in a scene of its own. Anything that a case leaves in the console is a failure.
using System;
using System.Collections.Generic;
using System.Linq;
using Kartwit;
using UnityEngine;

static partial class Cases {
    const float Radius = 40;

    static bool hasJit;

    static int Main(string[] arguments) {
        hasJit = !arguments.Contains("without-jit");
        Action[] cases = {
            TheSampleRacesToItsFinish, RaysFindTheRoad, TracksComeFromFilesAndBranches, AssetsExtendEachOther,
            AnEditReachesARunningRace, BadFilesAreLoggedWithTheirPlace, StaleHandlesThrow, APlayerHandsOver,
            AFallenRacerIsPutBack, HealthIsReported, OneBadRacerStopsNoOther, StateReachesTheDump, StepsMakeNoGarbage,
            ClosuresServeAsCallbacks,
        };
        int failed = 0;
        foreach (Action run in cases) {
            try {
                run();
            } catch (Exception thrown) {
                Simulation.Console.Add(thrown.ToString());
            }
            Simulation.UnloadScene();
            Console.WriteLine($"{(Simulation.Console.Count == 0 ? "ok" : "not ok")}: {run.Method.Name}");
            Simulation.Console.ForEach(Console.WriteLine);
            failed += Math.Sign(Simulation.Console.Count);
            Simulation.Console.Clear();
        }
        return failed;
    }

    static void Expect(bool holds, string what) {
        if (!holds)
            Simulation.Console.Add("not so: " + what);
    }

    static void ExpectLogged(string text, int times = 1) =>
        Expect(Simulation.Console.RemoveAll(line => !line.StartsWith("not so") && line.Contains(text)) == times, $"the console has '{text}' {times} times");

    static void ExpectThrown(string text, Action action) {
        try {
            action();
        } catch (Exception thrown) when (thrown is KartwitException || thrown is ObjectDisposedException) {
            Expect(thrown.Message.Contains(text), $"'{thrown.Message}' has '{text}'");
            return;
        }
        Expect(false, $"'{text}' is thrown");
    }

    static TextAsset Text(string name, string text) => new TextAsset(text) { name = name };

    static KartwitBehaviour Asset(params TextAsset[] files) {
        var asset = ScriptableObject.CreateInstance<KartwitBehaviour>();
        asset.files = files;
        return asset;
    }

    static Transform Waypoints(string name, IEnumerable<Vector3> points) {
        Transform parent = new GameObject(name).transform;
        foreach (Vector3 point in points) {
            Transform child = new GameObject("Waypoint").transform;
            child.position = point;
            child.SetParent(parent);
        }
        return parent;
    }

    static Vector3 OnCircle(double turns, float radius = Radius) =>
        radius * new Vector3((float)Math.Cos(2 * Math.PI * turns), 0, (float)Math.Sin(2 * Math.PI * turns));

    static KartwitTrack Ring() =>
        Waypoints("Ring", Enumerable.Range(0, 16).Select(i => OnCircle(i / 16.0))).gameObject.AddComponent<KartwitTrack>();

    static KartwitRace RingRace() {
        var race = Ring().gameObject.AddComponent<KartwitRace>();
        race.placeOnGrid = true;
        return race;
    }

    static KartwitRacer Kart(KartwitRace race, KartwitBehaviour behaviour = null) {
        var kart = new GameObject("Kart");
        kart.AddComponent<Rigidbody>();
        var racer = kart.AddComponent<KartwitRacer>();
        kart.AddComponent<ArcadeKart>();
        racer.race = race;
        racer.behaviour = behaviour;
        return racer;
    }

    static string ActionOf(KartwitRacer racer) {
        Race race = racer.race.Race;
        return race.Behaviour(racer.Handle).Name(Part.Action, race.GetDecision(racer.Handle, 0).Action);
    }
}
