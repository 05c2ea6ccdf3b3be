using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEngine;

namespace Kartwit {

/// <summary>Runs a race. On each physics step, before your own FixedUpdate, it reads every racer's state and works out
/// the bots' controls. Disable it to pause. Its settings are read when the first racer joins.</summary>
[AddComponentMenu("Kartwit/Kartwit Race")]
[DefaultExecutionOrder(-100)]
public sealed class KartwitRace : MonoBehaviour {
    [Tooltip("By default, the one on this object.")]
    public KartwitTrack track;
    [Tooltip("0 for no finish.")]
    [Min(0)] public int laps = 3;
    [Tooltip("The racers are held and no time is counted. Turn it off to start the race.")]
    public bool waiting;
    [Tooltip("At the first step, moves the racers to a grid behind the start line, in the order of their ids.")]
    public bool placeOnGrid;
    [Min(1)] public int maxRacers = 16;
    [Tooltip("Of the bots' chances and mistakes.")]
    [Min(0)] public int seed = 1;
    [Tooltip("Whether a racer that is stuck, or has fallen, may be put back on the road.")]
    public bool canWarp = true;
    [Tooltip("rubber_band.yaml or climb.yaml. Leave it empty for none.")]
    public string builtInDirector = "";
    [Tooltip("Your own director, in place of a built-in one.")]
    public TextAsset directorFile;
    [Tooltip("Records the race for `kartwit inspect`, in this file under Application.persistentDataPath.")]
    public string dumpFile = "";

    public delegate void Describer(ref RaceDesc desc);

    /// <summary>Lets you set the rest of the game's rules, such as ItemSlots, before the race is created.</summary>
    public event Describer Describing;
    /// <summary>Each event of a step, such as a lap, a pass or a change of action, with the racer that it is about.</summary>
    public event Action<KartwitRacer, Event> Happened;

    sealed class Loaded {
        public Behaviour Behaviour;
        public int Revision;
    }

    readonly List<KartwitRacer> racers = new List<KartwitRacer>();
    readonly List<KartwitRacer> stepping = new List<KartwitRacer>(); // a copy, since racers may leave during a step
    readonly Dictionary<KartwitBehaviour, Loaded> behaviours = new Dictionary<KartwitBehaviour, Loaded>();
    readonly Stack<IDisposable> owned = new Stack<IDisposable>();
    Behaviour stock;
    Race race;
    bool hasPlaced;

    /// <summary>The library's race, for items, hazards, snapshots and all else. It is created on first use.</summary>
    public Race Race => race ?? Create();

    /// <summary>In the order in which they joined.</summary>
    public IReadOnlyList<KartwitRacer> Racers => racers;

    internal bool HasEnded { get; private set; }

    /// <summary>The component for a handle, such as an event's Other; null for nobody.</summary>
    public KartwitRacer Find(Racer handle) {
        foreach (KartwitRacer racer in racers) {
            if (racer.Is(handle))
                return racer;
        }
        return null;
    }

    /// <summary>Tells the bots of a hit, so that they can remember it. `attacker` may be null.</summary>
    public void ReportHit(KartwitRacer victim, KartwitRacer attacker, int item = 0) =>
        Race.ReportHit(victim.HandleIn(this), ReferenceEquals(attacker, null) ? default(Racer) : attacker.HandleIn(this), item);

    /// <summary>Moves the racers to a grid behind the start line, in the order of their ids.</summary>
    public void PlaceOnGrid() {
        if (racers.Count == 0)
            return;
        using (var pins = new Pins()) {
            GridDesc grid = GridDesc.Default;
            grid.Count = racers.Count;
            grid.Vehicle = pins.Value(racers.OrderBy(racer => racer.Vehicle.Length).Last().Vehicle);
            int place = 0;
            foreach (KartwitRacer racer in racers.OrderBy(racer => racer.Id)) {
                GridSlot slot = track.Track.GetGridSlot(grid, place++);
                racer.Warp(slot.Position.ToVector3(), slot.Forward.ToVector3(), slot.Up.ToVector3());
            }
        }
    }

    internal void Add(KartwitRacer racer) => racers.Add(racer);

    internal void Remove(KartwitRacer racer) => racers.Remove(racer);

    internal uint LowestFreeId() {
        uint id = 0;
        foreach (uint taken in racers.Select(racer => racer.Id).OrderBy(taken => taken)) {
            if (taken == id)
                id++;
        }
        return id;
    }

    // Racers that have the same asset share one behaviour. No asset is the stock racer.
    internal Behaviour BehaviourOf(KartwitBehaviour asset) {
        if (asset == null)
            return stock ?? (stock = Own(KartwitAssets.Load(null, this, host => Kwit.RacingLoad("racer.yaml", host))));
        if (!behaviours.ContainsKey(asset))
            behaviours[asset] = new Loaded { Behaviour = asset.Load(), Revision = asset.Revision };
        return behaviours[asset].Behaviour;
    }

    T Own<T>(T thing) where T : IDisposable {
        owned.Push(thing);
        return thing;
    }

    Race Create() {
        if (HasEnded)
            throw new KartwitException("the race has been destroyed", Status.StaleHandle);
        if (track == null && !TryGetComponent(out track))
            throw new KartwitException($"the race '{name}' has no track; assign a KartwitTrack", Status.BadArgument);
        RaceDesc desc = RaceDesc.Default;
        desc.Track = track.Track;
        desc.Laps = laps;
        desc.MaxRacers = desc.CalibrationSlots = maxRacers;
        desc.Seed = (ulong)seed;
        desc.CanWarp = canWarp;
        Describing?.Invoke(ref desc);
        using (Director director = LoadDirector()) {
            Race made = Own(Race.Create(desc, KartwitAssets.Host));
            made.SetDirector(director);
            if (!string.IsNullOrEmpty(dumpFile))
                made.Record(CreateDump());
            return race = made;
        }
    }

    Director LoadDirector() {
        string path = directorFile != null ? KartwitAssets.NameOf(directorFile) : builtInDirector;
        return string.IsNullOrEmpty(path) ? null : KartwitAssets.Load(directorFile, this, host => Director.Load(path, host));
    }

    Dump CreateDump() {
        Stream stream = Own(File.Create(Path.Combine(Application.persistentDataPath, dumpFile)));
        DumpDesc desc = DumpDesc.Default;
        desc.Sink = Own(new Pins()).Sink(stream);
        return Own(Dump.Create(desc, KartwitAssets.Host));
    }

    void FixedUpdate() {
        if (race == null)
            return;
        if (placeOnGrid && !hasPlaced && racers.Count > 0) {
            hasPlaced = true;
            PlaceOnGrid();
        }
        ReloadEditedBehaviours();
        stepping.Clear();
        foreach (KartwitRacer racer in racers)
            stepping.Add(racer);
        foreach (KartwitRacer racer in stepping)
            racer.SendState(this, Time.fixedDeltaTime);
        race.Update(Time.fixedDeltaTime);
        foreach (KartwitRacer racer in stepping)
            racer.ReadControls(this);
        for (Event happened; !HasEnded && race.Poll(out happened);) {
            KartwitRacer racer = Find(happened.Racer);
            if (racer != null)
                Happened?.Invoke(racer, happened);
        }
    }

    // If a file is bad, the old behaviour keeps running.
    void ReloadEditedBehaviours() {
        foreach (KeyValuePair<KartwitBehaviour, Loaded> entry in behaviours) {
            Loaded loaded = entry.Value;
            if (loaded.Revision == entry.Key.Revision)
                continue;
            loaded.Revision = entry.Key.Revision;
            Behaviour spare = null;
            try {
                Behaviour fresh = spare = entry.Key.Load();
                race.ReplaceBehaviour(loaded.Behaviour, fresh);
                spare = loaded.Behaviour;
                loaded.Behaviour = fresh;
            } catch (KartwitException error) {
                Debug.LogError(KartwitAssets.Plain(error.Message), entry.Key);
            }
            spare?.Dispose();
        }
    }

    void OnDestroy() {
        HasEnded = true;
        while (owned.Count > 0)
            owned.Pop().Dispose();
        foreach (Loaded loaded in behaviours.Values)
            loaded.Behaviour.Dispose();
    }

    void OnDrawGizmosSelected() {
        if (race != null)
            KartwitGizmos.Draw(race, default(Racer));
    }
}

}
