// Uses each kind of wrapper in the binding once: text, arrays, results, errors, callbacks and sinks.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;
using Kartwit;

static partial class Calls {
    static readonly List<string> faults = new List<string>();
    static readonly Vec3[] Square = { new Vec3(0, 0, 0), new Vec3(0, 0, 60), new Vec3(60, 0, 60), new Vec3(60, 0, 0) };

    static int Main(string[] arguments) {
        string[] layout = File.ReadAllLines(arguments[0]);
        faults.AddRange(Layout.Faults(layout));
        if (faults.Count == 0) {
            ErrorsThrowWithTheirPlace();
            AgentsDecideFromCallbacks();
            PlansFillPinnedArrays();
            ProbesFindTheRoad();
            InRace(SnapshotsEventsAndDumpsWork);
            InRace(FramesMakeNoGarbage);
            BadFilesOfEveryKindThrow();
            ThingsAreFreedOnlyAfterTheirUsers();
            WhatHasGoneIsRefused();
            CallbacksGetTheirOwnUser();
            InRace(ExceptionsWaitForTheLibrary);
            InRace(ListenersMayDisposeOfTheirRace);
            InRace(DumpsOutliveTheirPins);
        }
        faults.ForEach(Console.Error.WriteLine);
        if (faults.Count == 0)
            Console.WriteLine($"ok: the binding agrees with the headers on {layout.Length} facts, and its calls work");
        return faults.Count == 0 ? 0 : 1;
    }

    static void Expect(bool holds, string what) {
        if (!holds)
            faults.Add("not so: " + what);
    }

    static T Thrown<T>(Action action) where T : Exception {
        try {
            action();
        } catch (T thrown) {
            return thrown;
        }
        return null;
    }

    static void ErrorsThrowWithTheirPlace() {
        var heard = new List<int>();
        Host host = Host.Default;
        host.Report = (IntPtr user, ref Error diagnostic) => heard.Add(diagnostic.Line);
        byte[] text = Encoding.UTF8.GetBytes("kartwit: 1\nactoins: {}\n");
        var thrown = Thrown<KartwitException>(() => Behaviour.Parse("ß.yaml", text, host));
        Expect(thrown?.Status == Status.BadFile && thrown.Message.StartsWith("ß.yaml:2:1:"), "a bad file names its place");
        Expect(heard.Contains(2), "the host hears of it");
        Expect(Thrown<ArgumentException>(() => Track.CreateLoop(Square, new float[3], host)) != null, "unequal arrays are refused");
        Expect(Thrown<IndexOutOfRangeException>(() => Console.Write(State.Default.Items[Kwit.ItemSlots])) != null, "indices are checked");
        Planner planner = Planner.Create(host);
        planner.Dispose();
        planner.Dispose();
        Expect(Thrown<ObjectDisposedException>(() => planner.StepCount()) != null, "what is disposed of is not used");
    }

    static void AgentsDecideFromCallbacks() {
        byte[] text = Encoding.UTF8.GetBytes(
            "{kartwit: 1, inputs: {need: {range: [0, 1]}}, actions: {idle: {score: 0.5}, eat: {score: {input: need}}}}");
        using (Behaviour behaviour = Behaviour.Parse("b.yaml", text, Host.Default)) {
            AgentsDesc desc = AgentsDesc.Default;
            desc.Behaviour = behaviour;
            using (Agents agents = Agents.Create(desc, Host.Default)) {
                Agent agent = agents.Add(3, IntPtr.Zero);
                Binding binding = Binding.Default;
                binding.Compute = (user, id, owner, target) => id / 4f;
                agents.Bind(agents.Input("need"), binding);
                GC.Collect();
                agents.Update(0.1);
                var scores = new Score[2];
                Expect(agents.GetScores(agent, 0, scores) == 2 && scores[0].Value == 0.75f && scores[1].Able, "scores fill an array");
                Expect(behaviour.Name(Part.Action, agents.GetDecision(agent, 0).Action) == "eat", "the higher score wins");
                var names = new List<string>();
                agents.Explain(agent, (IntPtr user, ref Explanation row) => names.Add(row.Name), IntPtr.Zero);
                Expect(names.Contains("idle"), "an explanation has its text");
            }
        }
    }

    static void PlansFillPinnedArrays() {
        using (var pins = new Pins())
        using (Planner planner = Planner.Create(Host.Default)) {
            planner.AddStep("eat", "has_food", "fed", 1);
            planner.AddStep("buy", null, "has_food", 2);
            var steps = new int[2];
            PlanRequest request = PlanRequest.Default;
            request.Goal = pins.Text("fed");
            request.Steps = pins.Array(steps);
            request.StepCapacity = steps.Length;
            Expect(planner.Plan(request).Cost == 3 && steps.SequenceEqual(new[] { 1, 0 }), "a plan fills its array");
            request.Goal = pins.Text("rich");
            Expect(planner.Plan(request).BlockedGoal == "rich", "text in a struct is read");
        }
    }

    static void ProbesFindTheRoad() {
        using (var pins = new Pins()) {
            RibbonDesc path = RibbonDesc.Default;
            path.Points = pins.Array(new[] { new Vec3(0, 2, 0), new Vec3(90, -2, 0) });
            path.Count = 2;
            TrackDesc desc = TrackDesc.Default;
            desc.Closed = false;
            desc.Ribbons = pins.Array(new[] { path });
            desc.RibbonCount = 1;
            ProbeDesc probe = ProbeDesc.Default;
            probe.Lookup = true;
            probe.Probe = (IntPtr user, ref Vec3 start, ref Vec3 end, ref Hit hit) => {
                hit.Ground = Math.Abs(end.Y) < 4 ? Ground.Road : Ground.RunOff;
                return true;
            };
            using (Track track = Track.CreateProbed(desc, probe, Host.Default)) {
                Expect(Math.Abs(track.GetInfo().Width - 8) < 0.2, "a probe finds the road's width");
                var file = new MemoryStream();
                track.Write(pins.Sink(file));
                using (Track again = Track.Parse("t.yaml", file.ToArray(), Host.Default))
                    Expect(again.GetInfo().Hash == track.GetInfo().Hash, "a written track loads as the same road");
            }
        }
    }

    static void InRace(Action<Race, Racer> test) {
        Host host = Host.Default;
        host.Axes = Axes.Unity;
        using (Track track = Track.CreateLoop(Square, new float[] { 10, 10, 10, 10 }, host))
        using (Behaviour behaviour = Kwit.RacingLoad("racer.yaml", host)) {
            RaceDesc desc = RaceDesc.Default;
            desc.Track = track;
            RacerDesc entry = RacerDesc.Default;
            entry.Behaviour = behaviour;
            using (Race race = Race.Create(desc, host))
                test(race, race.AddRacer(entry));
        }
    }

    static Controls Frame(Race race, Racer racer) {
        State state = State.Default;
        state.Position = new Vec3(0, 0, 1);
        state.Forward = new Vec3(-1, 0, 0.6); // left of a road that leads north and bends right
        state.Velocity = new Vec3(-2, 0, 1.2);
        race.SetState(racer, state);
        race.Update(0.02);
        return race.GetControls(racer);
    }

    static void SnapshotsEventsAndDumpsWork(Race race, Racer racer) {
        int events = 0;
        race.Listen((IntPtr user, ref Event heard) => events += heard.Kind == EventKind.Winner ? 1 : 0, IntPtr.Zero);
        var stream = new MemoryStream();
        using (var pins = new Pins()) {
            DumpDesc desc = DumpDesc.Default;
            desc.Sink = pins.Sink(stream);
            using (Dump dump = Dump.Create(desc, Host.Default)) {
                race.Record(dump);
                GC.Collect();
                Expect(Frame(race, racer).Steer > 0, "a racer that points left steers right");
            }
        }
        Event first;
        Expect(events > 0 && race.Poll(out first) && first.PreviousAction == -1, "events are heard and polled");
        Expect(Encoding.UTF8.GetString(stream.ToArray()).Contains("follow_line"), "a dump reaches its stream");
        var saved = new byte[race.SaveSize()];
        ulong hash = race.Hash();
        Expect(race.Save(saved) > 0, "a snapshot has a length");
        Frame(race, racer);
        race.Restore(saved);
        Expect(race.Hash() == hash, "a snapshot restores");
        race.RemoveRacer(racer);
        var thrown = Thrown<KartwitException>(() => race.GetControls(racer));
        Expect(thrown?.Status == Status.StaleHandle && thrown.Message.Contains("removed"), "a stale handle says so");
    }

    static void FramesMakeNoGarbage(Race race, Racer racer) {
        Frame(race, racer);
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int i = 0; i < 100; i++)
            Frame(race, racer);
        Expect(GC.GetAllocatedBytesForCurrentThread() == before, "a frame allocates nothing");
    }
}
