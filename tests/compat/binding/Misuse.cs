// What would crash a C program: bad files, objects that have gone, and callbacks that throw or pull the rug.
using System;
using System.Collections.Generic;
using System.IO;
using System.Runtime.InteropServices;
using System.Text;
using Kartwit;

static partial class Calls {
    static readonly float[] Widths = { 10, 10, 10, 10 };

    static bool IsStale(Action action) => Thrown<ObjectDisposedException>(action)?.Message.StartsWith("stale handle") ?? false;

    static Host UnityHost() {
        Host host = Host.Default;
        host.Axes = Axes.Unity;
        return host;
    }

    // It notes the blocks that the library holds.
    static Host CountingHost(HashSet<IntPtr> blocks) {
        Host host = UnityHost();
        host.Allocate = (user, bytes) => {
            IntPtr block = Marshal.AllocHGlobal((int)bytes);
            blocks.Add(block);
            return block;
        };
        host.Release = (user, block) => {
            blocks.Remove(block);
            Marshal.FreeHGlobal(block);
        };
        return host;
    }

    static void BadFilesOfEveryKindThrow() {
        Host host = Host.Default;
        var readers = new Action<byte[]>[] {
            bytes => Behaviour.Parse("bad.yaml", bytes, host), bytes => Kwit.RacingParse("bad.yaml", bytes, host),
            bytes => Track.Parse("bad.yaml", bytes, host),     bytes => Director.Parse("bad.yaml", bytes, host),
            bytes => Style.Parse("bad.yaml", bytes, host),     bytes => Ghost.Parse("bad.yaml", bytes, host),
            bytes => Planner.Parse("bad.yaml", bytes, host),   bytes => Vehicle.Default.Parse("bad.yaml", bytes, host),
        };
        foreach (Action<byte[]> read in readers) {
            foreach (byte[] bytes in new[] { Encoding.UTF8.GetBytes("kartwit: ["), new byte[] { 255, 0, 1 } }) {
                string message = Thrown<KartwitException>(() => read(bytes))?.Message ?? "";
                Expect(message.StartsWith("bad.yaml"), $"reader {Array.IndexOf(readers, read)} names a bad file of {bytes.Length} bytes: {message}");
            }
            Expect(Thrown<KartwitException>(() => read(null)) != null, "a missing file throws");
        }
    }

    static void ThingsAreFreedOnlyAfterTheirUsers() {
        HashSet<IntPtr> shared = new HashSet<IntPtr>(), first = new HashSet<IntPtr>(), second = new HashSet<IntPtr>();
        Host host = CountingHost(shared);
        Track track = Track.CreateLoop(Square, Widths, host);
        Line line = Line.Create(track, LineDesc.Default, host);
        Director director = Director.Load("rubber_band.yaml", host);
        Behaviour old = Kwit.RacingLoad("easy.yaml", CountingHost(first)), fresh = Kwit.RacingLoad("racer.yaml", CountingHost(second));
        RaceDesc desc = RaceDesc.Default;
        desc.Track = track;
        Race race = Race.Create(desc, UnityHost());
        RacerDesc entry = RacerDesc.Default;
        entry.Behaviour = old;
        entry.Line = line;
        Racer racer = race.AddRacer(entry);
        race.SetDirector(director);

        int held = shared.Count + first.Count;
        foreach (Owner thing in new Owner[] { track, line, director, old })
            thing.Dispose();
        Expect(shared.Count + first.Count == held && Frame(race, racer).Steer > 0, "a race keeps what it uses");
        Behaviour borrowed = race.Behaviour(racer);
        race.ReplaceBehaviour(borrowed, fresh);
        fresh.Dispose();
        Expect(first.Count == 0 && second.Count > 0, "a replaced behaviour is freed");
        Expect(IsStale(() => borrowed.Count(Part.Action)), "a borrowed behaviour goes with its owner");
        race.RemoveRacer(racer);
        Expect(second.Count == 0, "a removed racer's behaviour is freed");
        race.Dispose();
        Expect(shared.Count == 0, "the rest is freed with the race");
    }

    static void WhatHasGoneIsRefused() {
        RaceDesc desc = RaceDesc.Default;
        using (Track track = Track.CreateLoop(Square, Widths, UnityHost()))
            desc.Track = track;
        Expect(IsStale(() => Race.Create(desc, UnityHost())), "a description does not outlive its track");

        AgentsDesc crowd = AgentsDesc.Default;
        Behaviour behaviour = Behaviour.Parse("b.yaml", Encoding.UTF8.GetBytes("{kartwit: 1, actions: {a: {score: 1}}}"), Host.Default);
        crowd.Behaviour = behaviour;
        using (Agents agents = Agents.Create(crowd, Host.Default), others = Agents.Create(crowd, Host.Default)) {
            behaviour.Dispose();
            agents.Reload();
            Behaviour reloaded = agents.Behaviour();
            Expect(reloaded.Name(Part.Action, 0) == "a", "agents reload");
            agents.Reload();
            Expect(IsStale(() => reloaded.Name(Part.Action, 0)), "a reload ends the behaviour before it");
            Agent agent = agents.Add(1, IntPtr.Zero);
            Expect(Thrown<KartwitException>(() => others.Remove(agent))?.Status == Status.StaleHandle, "a stranger is refused");
        }
    }

    static void CallbacksGetTheirOwnUser() {
        var heard = new List<long>();
        Host first = Host.Default;
        first.User = new IntPtr(7);
        first.Report = (IntPtr user, ref Error diagnostic) => heard.Add(user.ToInt64());
        Host second = first, third = first;
        second.User = new IntPtr(8);
        third.Report = null;
        foreach (Host host in new[] { first, second, third })
            Thrown<KartwitException>(() => Track.Load("nowhere.yaml", host));
        Expect(string.Join(" ", heard) == "7 8" && third.User.ToInt64() == 7, "copies of a struct are independent");

        HostReportFn report = (IntPtr user, ref Error diagnostic) => {};
        first.Report = report;
        first.Report = report;
        long before = GC.GetAllocatedBytesForCurrentThread();
        third.Report = report;
        Expect(GC.GetAllocatedBytesForCurrentThread() == before, "setting a callback again allocates nothing");
    }

    static void ExceptionsWaitForTheLibrary(Race race, Racer racer) {
        int thrown = 0, heard = 0;
        RaceListener thrower = race.Listen((IntPtr user, ref Event happened) => { throw new IOException("no. " + ++thrown); }, IntPtr.Zero);
        race.Listen((IntPtr user, ref Event happened) => heard += race.GetStanding(racer).Place, IntPtr.Zero);
        Expect(Thrown<IOException>(() => Frame(race, racer))?.Message == "no. 1", "the first exception reaches the caller");
        Expect(heard == thrown, "other listeners still hear everything");
        race.Unlisten(thrower);
        Expect(Frame(race, racer).Steer > 0, "the race goes on after it");
    }

    static void ListenersMayDisposeOfTheirRace(Race race, Racer racer) {
        int later = 0;
        race.Listen((IntPtr user, ref Event happened) => race.Dispose(), IntPtr.Zero);
        race.Listen((IntPtr user, ref Event happened) => later++, IntPtr.Zero);
        Expect(IsStale(() => Frame(race, racer)) && later > 0, "a race ends once its update has");
    }

    static void DumpsOutliveTheirPins(Race race, Racer racer) {
        DumpDesc desc = DumpDesc.Default;
        using (var pins = new Pins())
            desc.Sink = pins.Sink(new MemoryStream());
        using (Dump dump = Dump.Create(desc, Host.Default)) {
            race.Record(dump);
            Frame(race, racer);
            Expect(dump.Status() == Status.IoFailed, "a dump stops when its sink has gone");
        }
    }
}
