using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Kartwit {

/// <summary>One entrant in a race. Put it at the vehicle's centre, with its forward axis along the nose, and read Steer,
/// Throttle, Brake and Reverse in your own FixedUpdate. It takes part while it is enabled, from its Start on.</summary>
[AddComponentMenu("Kartwit/Kartwit Racer")]
public sealed class KartwitRacer : MonoBehaviour {
    const float HealthPeriod = 2;  // s between looks at the health report
    const float GroundSlope = 0.5f; // the cosine of the steepest contact that is the ground, and not a wall or a rival

    [Tooltip("By default, the nearest one above this object.")]
    public KartwitRace race;
    [Tooltip("By default, the nearest one above this object. Without a moving one, the velocity comes from the positions.")]
    public Rigidbody body;
    [Tooltip("Unique in the race, and the same on every peer. With -1 it is the lowest free one.")]
    public int id = -1;
    [Tooltip("0 for none.")]
    public int team;

    [Header("Driver")]
    [Tooltip("A person drives it, and the bots only observe it. It may change during a race.")]
    public bool isPlayer;
    [Tooltip("By default, the stock racer. It may change during a race.")]
    public KartwitBehaviour behaviour;
    [Tooltip("Warns in the console when the vehicle does not answer the controls as the bot expects.")]
    public bool reportHealth = true;

    [Header("Vehicle")]
    [Min(0)] public float length = 1.8f;
    [Min(0)] public float width = 1.1f;
    [Min(0)] public float topSpeed = 24;
    [Tooltip("A vehicle file, in place of the three figures above.")]
    public TextAsset vehicleFile;
    [Tooltip("Learns the vehicle's real grip, brakes, engine and steering while it drives.")]
    public bool calibrate = true;
    [Tooltip("Moves the vehicle itself when the bot asks to be put back on the road. Otherwise, act on Controls.Warp.")]
    public bool warpsItself = true;
    [Tooltip("How far above the road a warp or the grid puts this object.")]
    public float rideHeight = 0.5f;

    public delegate void Sensor(ref State state);

    /// <summary>Lets you add to each step's state: items, a drift, Condition.Airborne or Condition.Stunned.</summary>
    public event Sensor Sensing;

    readonly HashSet<string> reported = new HashSet<string>();
    KartwitRace joined; // it stays after the racer has left, so that the library can refuse the old handle
    Racer handle;
    Controls controls;
    KartwitBehaviour drivenBy;
    Condition happened; // since the last step
    Vector3 lastPosition;
    float sinceHealth;
    bool hasStarted, isRacing, wasPlayer;

    /// <summary>From -1 for full left to 1 for full right.</summary>
    public float Steer => Controls.Steer;
    /// <summary>From 0 to 1. It is 0 while the race is waiting.</summary>
    public float Throttle => IsHeld ? 0 : Controls.Throttle;
    /// <summary>From 0 to 1. It is 1 while the race is waiting.</summary>
    public float Brake => IsHeld ? 1 : Controls.Brake;
    /// <summary>The throttle drives backwards.</summary>
    public bool Reverse => Controls.Reverse;
    /// <summary>All that the bot asks for, with its items, buttons and drift.</summary>
    public Controls Controls => IsRacing ? controls : Controls.Default;
    public Standing Standing { get; private set; }
    /// <summary>The vehicle that it joined with.</summary>
    public Vehicle Vehicle { get; private set; }
    /// <summary>The id that it joined with.</summary>
    public uint Id { get; private set; }
    public bool IsRacing => isRacing && !joined.HasEnded;

    /// <summary>For the calls of KartwitRace.Race. A racer that has not yet joined its race does so now.</summary>
    public Racer Handle {
        get {
            if (ReferenceEquals(joined, null))
                Join();
            return handle;
        }
    }

    /// <summary>It is racing, and a behaviour drives it.</summary>
    public bool IsBot => IsRacing && Native.kwit_race_behaviour(joined.Race.Pointer, handle) != IntPtr.Zero;

    bool IsHeld => IsRacing && joined.waiting;

    /// <summary>Sets one of the behaviour's `params`, for this racer alone.</summary>
    public void SetParam(string parameter, float value) {
        Racer racer = Handle;
        joined.Race.SetParam(racer, parameter, value);
    }

    /// <summary>The latest scores on every channel, highest first, with the actions' names.</summary>
    public IEnumerable<KeyValuePair<string, float>> Scores() {
        Racer racer = Handle;
        var scores = new Score[joined.Race.GetScores(racer, -1, null)];
        joined.Race.GetScores(racer, -1, scores);
        Behaviour names = joined.Race.Behaviour(racer);
        return scores.Select(score => new KeyValuePair<string, float>(names.Name(Part.Action, score.Action), score.Value))
            .ToArray();
    }

    /// <summary>What looks wrong with a bot's set-up, in the order in which to fix it. A healthy bot has no findings.</summary>
    public unsafe Finding[] Health() {
        Racer racer = Handle;
        Finding[] findings = Array.Empty<Finding>();
        // The wrapper would throw at the end of the list, and so make garbage.
        for (Finding finding = Finding.Default;;) {
            Status status = Native.kwit_race_get_finding(joined.Race.Pointer, racer, findings.Length, &finding);
            if (status == Status.NotFound)
                return findings;
            Array.Resize(ref findings, findings.Length + 1);
            findings[findings.Length - 1] = joined.Race.GetFinding(racer, findings.Length - 1);
        }
    }

    /// <summary>Puts the vehicle, at rest, over a point on the road, and tells the race that it has been moved.</summary>
    public void Warp(Vector3 ground, Vector3 forward, Vector3 up) {
        // This object may sit anywhere inside the body, which is what has to move.
        Transform root = body != null ? body.transform : transform;
        root.rotation = Quaternion.LookRotation(forward, up) * Quaternion.Inverse(transform.rotation) * root.rotation;
        root.position += ground + rideHeight * up - transform.position;
        if (body != null) {
            body.position = root.position;
            body.rotation = root.rotation;
        }
        if (IsSimulated)
            BodyVelocity = body.angularVelocity = Vector3.zero;
        lastPosition = transform.position;
        happened |= Condition.Warped;
    }

    bool IsSimulated => body != null && !body.isKinematic;

    Vector3 BodyVelocity {
#if UNITY_6000_0_OR_NEWER
        get => body.linearVelocity;
        set => body.linearVelocity = value;
#else
        get => body.velocity;
        set => body.velocity = value;
#endif
    }

    internal bool Is(Racer other) => handle.Slot == other.Slot && handle.Generation == other.Generation;

    // A handle alone could name a stranger in another race.
    internal Racer HandleIn(KartwitRace asker) {
        Racer racer = Handle;
        if (!ReferenceEquals(joined, asker))
            throw new KartwitException("that racer belongs to another race", Status.StaleHandle);
        return racer;
    }

    void Start() {
        hasStarted = true;
        Join();
    }

    // The first OnEnable comes inside AddComponent, before a script could set the fields.
    void OnEnable() {
        if (hasStarted)
            Join();
    }

    void OnDisable() {
        if (IsRacing) {
            joined.Race.RemoveRacer(handle);
            joined.Remove(this);
        }
        isRacing = false;
    }

    void Join() {
        if (IsRacing)
            return;
        if (race == null)
            race = GetComponentInParent<KartwitRace>();
        if (race == null)
            throw new KartwitException($"the racer '{name}' has no race; assign a KartwitRace", Status.BadArgument);
        if (body == null)
            body = GetComponentInParent<Rigidbody>();
        Vehicle = KartwitAssets.Load(vehicleFile, this, LoadVehicle);
        Id = id >= 0 ? (uint)id : race.LowestFreeId();
        using (var pins = new Pins()) {
            RacerDesc entry = RacerDesc.Default;
            entry.Id = Id;
            entry.Name = pins.Text(name);
            entry.Team = team;
            entry.Behaviour = isPlayer ? null : race.BehaviourOf(behaviour);
            entry.Vehicle = pins.Value(Vehicle);
            entry.Calibrate = calibrate;
            handle = race.Race.AddRacer(entry);
        }
        joined = race;
        joined.Add(this);
        isRacing = true;
        wasPlayer = isPlayer;
        drivenBy = behaviour;
        lastPosition = transform.position;
        controls = Controls.Default;
    }

    Vehicle LoadVehicle(Host host) {
        Vehicle vehicle = Vehicle.Default;
        if (vehicleFile != null)
            vehicle.Load(KartwitAssets.NameOf(vehicleFile), host);
        else
            vehicle.Estimate(length, width, topSpeed, host);
        return vehicle;
    }

    // One racer's fault, such as a NaN from its physics, must not stop the others. It keeps its last good state.
    internal void SendState(KartwitRace asker, float dt) {
        try {
            if (!IsIn(asker))
                return;
            ChangeDriver();
            State state = State.Default;
            state.Position = transform.position.ToVec3();
            state.Forward = transform.forward.ToVec3();
            state.Velocity = (IsSimulated ? BodyVelocity : (transform.position - lastPosition) / dt).ToVec3();
            state.Condition = happened | (joined.waiting ? Condition.OnGrid : 0);
            happened = 0;
            lastPosition = transform.position;
            Sensing?.Invoke(ref state);
            if (IsIn(asker))
                joined.Race.SetState(handle, state);
        } catch (Exception error) {
            Debug.LogException(error, this);
        }
    }

    internal void ReadControls(KartwitRace asker) {
        if (!IsIn(asker))
            return;
        controls = joined.Race.GetControls(handle);
        Standing = joined.Race.GetStanding(handle);
        if (Controls.Warp && warpsItself)
            Warp(Controls.WarpPosition.ToVector3(), Controls.WarpForward.ToVector3(), Controls.WarpUp.ToVector3());
        sinceHealth += Time.fixedDeltaTime;
        if (sinceHealth >= HealthPeriod && reportHealth && IsBot)
            ReportHealth();
    }

    bool IsIn(KartwitRace asker) => IsRacing && ReferenceEquals(joined, asker);

    void ChangeDriver() {
        if (isPlayer == wasPlayer && behaviour == drivenBy)
            return;
        wasPlayer = isPlayer;
        drivenBy = behaviour;
        joined.Race.SetBehaviour(handle, isPlayer ? null : joined.BehaviourOf(behaviour));
    }

    void ReportHealth() {
        sinceHealth = 0;
        foreach (Finding finding in Health()) {
            if (reported.Add(finding.Id))
                Debug.LogWarning(KartwitAssets.Plain($"{name}: {finding.Text} {finding.Advice}"), this);
        }
    }

    void OnCollisionStay(Collision collision) {
        for (int i = 0; i < collision.contactCount; i++) {
            if (Mathf.Abs(Vector3.Dot(collision.GetContact(i).normal, transform.up)) < GroundSlope)
                happened |= Condition.Touching;
        }
    }

    void OnDrawGizmosSelected() {
        if (IsRacing)
            KartwitGizmos.Draw(joined.Race, handle);
    }
}

}
