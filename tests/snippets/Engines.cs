// Stand-ins for the few classes that the manual's C# names, so that it compiles. Unity's are in tests/unity/engine.
namespace Godot {
public struct Vector3 { public float X, Y, Z; }
public struct Basis { public Vector3 X, Y, Z; }
public static class FileAccess { public static byte[] GetFileAsBytes(string path) => null; }
public class VehicleBody3D {
    public Vector3 GlobalPosition, LinearVelocity;
    public Basis GlobalBasis;
    public float Steering, EngineForce, Brake;
}
}

public class Kart : UnityEngine.MonoBehaviour {
    public void Drive(float steer, float throttle, float brake) {}
}

// What a fragment may use without declaring it.
public class Fragment {
    protected Kartwit.Host host;
    protected Kartwit.Race race;
    protected Kartwit.Behaviour behaviour;
    protected Kartwit.Vehicle vehicle;
}
