// Six bots race three laps through the C# binding, in Unity's axes: x east, y up and z north. kartwit is told
// only the karts' size and top speed, and learns the rest as they drive. Exits with 1 unless the race is clean.
//
//     mcs -unsafe -out:game.exe Game.cs Kartwit/*.cs && mono game.exe
using System;
using System.Linq;
using Kartwit;

// The game's own physics, which a Rigidbody or a CharacterController would do in Unity.
class Kart {
    public const float Length = 1.8f, Width = 1.1f, TopSpeed = 24;   // m, m/s
    const double Engine = 7, Brakes = 13, Grip = 12, FullLock = 5;   // m/s², and the radius in m
    const double SteeringLag = 0.1;                                  // s

    public Racer Racer;
    public Standing Standing;
    public Vec3 Position;
    public double Yaw, Speed; // radians clockwise from +z, seen from above; m/s
    public double Trouble;    // s off the road or in contact
    public int Warps;
    double wheel;

    public Vec3 Forward => new Vec3(Math.Sin(Yaw), 0, Math.Cos(Yaw));
    public Vec3 Velocity => new Vec3(Forward.X * Speed, 0, Forward.Z * Speed);

    public void Place(Vec3 position, Vec3 forward) {
        Position = position;
        Yaw = Math.Atan2(forward.X, forward.Z);
        Speed = 0;
    }

    public void Drive(Controls pad, double dt) {
        Speed = Math.Sign(Speed) * Math.Max(Math.Abs(Speed) - Brakes * pad.Brake * dt, 0);
        Speed = Math.Min(Speed + (pad.Reverse ? -Engine : Engine) * pad.Throttle * dt, TopSpeed);
        wheel += (pad.Steer - wheel) * dt / SteeringLag;
        double tightest = Grip / Math.Max(Speed * Speed, 1);
        Yaw += Math.Max(-tightest, Math.Min(wheel / FullLock, tightest)) * Speed * dt;
        Position = new Vec3(Position.X + Velocity.X * dt, 0, Position.Z + Velocity.Z * dt);
    }

    public bool Touches(Kart other) {
        double x = other.Position.X - Position.X, z = other.Position.Z - Position.Z;
        return other != this && Math.Abs(x * Forward.X + z * Forward.Z) < Length &&
               Math.Abs(x * Forward.Z - z * Forward.X) < Width;
    }
}

static class Game {
    const int Racers = 6, Laps = 3;
    const float Step = 0.02f;                                   // s: Unity's fixed step
    const double Countdown = 1, TimeLimit = 200, MostTrouble = 2; // s

    static readonly Vec3[] CentreLine = {
        new Vec3(0, 0, 0),     new Vec3(0, 0, 80),   new Vec3(35, 0, 125), new Vec3(85, 0, 100),
        new Vec3(70, 0, 45),   new Vec3(105, 0, 0),  new Vec3(85, 0, -65), new Vec3(20, 0, -65),
    };

    static int Main() {
        Host host = Host.Default;
        host.Axes = Axes.Unity;
        using (Track track = Track.CreateLoop(CentreLine, CentreLine.Select(point => 11f).ToArray(), host))
        using (Behaviour behaviour = Kwit.RacingLoad("racer.yaml", host)) {
            RaceDesc desc = RaceDesc.Default;
            desc.Track = track;
            desc.Laps = Laps;
            using (Race race = Race.Create(desc, host)) {
                Kart[] karts = Enumerable.Range(0, Racers).Select(i => Enter(race, track, behaviour, host, i)).ToArray();
                for (double time = 0; time < TimeLimit && !karts.All(kart => kart.Standing.Finished); time += Step)
                    FixedUpdate(race, karts, time < Countdown);
                return PrintResults(karts) ? 0 : 1;
            }
        }
    }

    static Kart Enter(Race race, Track track, Behaviour behaviour, Host host, int slot) {
        Vehicle vehicle = Vehicle.Default;
        vehicle.Estimate(Kart.Length, Kart.Width, Kart.TopSpeed, host);
        var kart = new Kart();
        using (var pins = new Pins()) {
            RacerDesc entry = RacerDesc.Default;
            entry.Name = pins.Text("Bot " + slot);
            entry.Behaviour = behaviour;
            entry.Vehicle = pins.Value(vehicle);
            entry.Calibrate = true;
            kart.Racer = race.AddRacer(entry);
        }
        var grid = new Location { Distance = (float)track.GetInfo().Length - 4 * (slot + 1), Offset = slot % 2 == 0 ? 2 : -2 };
        kart.Place(track.PointAt(grid), track.GetRoad(grid).Forward);
        return kart;
    }

    static void FixedUpdate(Race race, Kart[] karts, bool onGrid) {
        foreach (Kart kart in karts) {
            State state = State.Default;
            state.Position = kart.Position;
            state.Forward = kart.Forward;
            state.Velocity = kart.Velocity;
            state.Condition = onGrid ? Condition.OnGrid : 0;
            race.SetState(kart.Racer, state);
        }
        race.Update(Step);
        foreach (Kart kart in karts) {
            Controls pad = race.GetControls(kart.Racer);
            if (pad.Warp)
                kart.Place(pad.WarpPosition, pad.WarpForward);
            else if (!onGrid)
                kart.Drive(pad, Step);
            if (kart.Standing.Finished)
                continue;
            kart.Standing = race.GetStanding(kart.Racer);
            kart.Warps += pad.Warp ? 1 : 0;
            kart.Trouble += kart.Standing.OffRoad || karts.Any(kart.Touches) ? Step : 0;
        }
    }

    static bool PrintResults(Kart[] karts) {
        Console.WriteLine("place    time  best lap  trouble  warps");
        foreach (Kart kart in karts.OrderBy(kart => kart.Standing.Place))
            Console.WriteLine("{0,5} {1,7:F2} {2,9:F2} {3,8:F2} {4,6}{5}", kart.Standing.Place, kart.Standing.Time,
                              kart.Standing.BestLap, kart.Trouble, kart.Warps, kart.Standing.Finished ? "" : "  did not finish");
        return karts.All(kart => kart.Standing.Finished && kart.Warps == 0 && kart.Trouble < MostTrouble);
    }
}
