// Tracks and behaviours, from the scene and from text assets.
using System;
using System.IO;
using System.Linq;
using Kartwit;
using UnityEngine;

static partial class Cases {
    static string Winning(string action) => $"kartwit: 1\nextends: racer.yaml\nactions: {{{action}: {{rank: 9, score: 1}}}}";

    static void RaysFindTheRoad() {
        const int Grass = 8;
        Simulation.AddGround(-0.02f, Grass, point => Math.Abs(point.magnitude - Radius) < 12);
        Simulation.AddGround(0, 0, point => Math.Abs(point.magnitude - Radius - 1) < 4);
        Simulation.AddGround(1, 0, point => point.x > 0).AddComponent<Rigidbody>();
        KartwitTrack ring = Ring();
        ring.width = 0;
        ring.runOffLayers = 1 << Grass;
        Road road = ring.Track.GetRoad(new Location());
        Expect(Math.Abs(road.LeftWidth + road.RightWidth - 8) < 0.3, "the road is 8 wide");
        Expect(Math.Abs(road.Centre.ToVector3().magnitude - Radius - 1) < 0.3, "its centre is beside the waypoints");
        Expect(Math.Abs(road.Centre.Y) < 0.1, "a rigidbody is not scenery");

        Simulation.Inspect(ring);
        KartwitTrack saved = Ring();
        saved.file = Text("saved", File.ReadAllText("Ring.yaml"));
        Expect(saved.Track.GetInfo().Hash == ring.Track.GetInfo().Hash, "the editor saves the same track");
    }

    static void TracksComeFromFilesAndBranches() {
        KartwitTrack ring = Ring();
        ring.branches = new[] { Waypoints("cut", new[] { OnCircle(0.2), OnCircle(0.3, 28), OnCircle(0.4, 28), OnCircle(0.5) }) };
        ring.spots = new[] { new KartwitTrack.Spot { place = ring.transform.GetChild(12) } };
        ring.runOff = 3;
        ring.edge = Edge.Drop;
        ring.reversed = true;
        Road road = ring.Track.GetRoad(new Location());
        Expect(ring.Track.GetRibbon(1).Name == "cut" && ring.Track.GetSpot(0).Tag == "item_box", "branches and spots are there");
        Expect(road.Forward.Z < -0.99 && road.LeftRunOff == 3 && road.RightEdge == Edge.Drop, "it is reversed, and has its sides");

        KartwitTrack table = Ring();
        table.file = Text("oval", "\ufeffx,y,width\r\n0,0,8\r\n90,0,8\r\n120,40,8\r\n90,80,8\r\n0,80,8\r\n-30,40,8\r\n");
        Expect(table.Track.Locate(new Vec3(45, 0, 80), new Vec3()).Distance > 200, "a CSV file's north is Unity's z");
    }

    static void AssetsExtendEachOther() {
        KartwitBehaviour asset = Asset(Text("mine", "kartwit: 1\nextends: [../common/José 東.yaml, bully.yaml]"));
        asset.builtIn = new[] { "easy.yaml" };
        asset.extended = new[] { Text("José 東", Winning("wave")), null };
        KartwitRacer racer = Kart(RingRace(), asset);
        Simulation.Run(0.5f);
        Expect(ActionOf(racer) == "wave", "the extended file's action wins");
        Expect(Simulation.Inspect(asset).Contains("wave") && Simulation.Inspect(racer).Contains("wave  1.00"), "the inspectors show it");

        asset.extended[1] = Text("José 東", "");
        ExpectThrown("two of the files are named", () => asset.Load());
        KartwitBehaviour plain = Asset(Text("villager", "{kartwit: 1, actions: {idle: {score: 1}}}"));
        plain.racing = false;
        using (Kartwit.Behaviour behaviour = plain.Load())
            Expect(behaviour.Count(Part.Action) == 1, "an agent's behaviour loads");
    }

    static void AnEditReachesARunningRace() {
        TextAsset file = Text("mine", Winning("wave"));
        KartwitRacer racer = Kart(RingRace(), Asset(file));
        Simulation.Run(0.5f);
        Simulation.Edit(file, Winning("bow"));
        Simulation.Run(0.5f);
        Expect(ActionOf(racer) == "bow", "the new action wins");
        Simulation.Edit(file, "kartwit: 1\nactoins: {}");
        Simulation.Run(0.5f);
        ExpectLogged("error: mine.yaml:2:1: ");
        Expect(ActionOf(racer) == "bow", "a bad edit leaves the old behaviour");
        Expect(Simulation.Inspect(racer.behaviour).StartsWith("Error: mine.yaml:2:1: "), "the inspector shows the error");
    }

    static void BadFilesAreLoggedWithTheirPlace() {
        const string Bad = "kartwit: 1\nnonsense: 1\n";
        KartwitRace race = RingRace(), offTrack = RingRace(), undirected = RingRace();
        offTrack.GetComponent<KartwitTrack>().file = Text("road", Bad);
        undirected.directorFile = Text("band", Bad);
        KartwitRacer good = Kart(race), bad = Kart(race, Asset(Text("mine", Bad)));
        Kart(race).vehicleFile = Text("car", Bad);
        foreach (KartwitRace other in new[] { offTrack, undirected, null, new GameObject("Bare").AddComponent<KartwitRace>() })
            Kart(other);
        Simulation.Run(2);
        foreach (string text in new[] { "mine.yaml:2:1: ", "car.yaml:2:1: ", "road:2:1: ", "band.yaml:2:1: ", "has no race", "has no track" })
            ExpectLogged(text);
        Expect(good.Throttle > 0 && !bad.IsRacing && bad.Throttle == 0, "the racer whose files are good races");
    }
}
