// The files of this folder are a stand-in for the little of Unity that the package and its sample use. The names and
// signatures follow Unity's scripting reference. What Unity does not have is in the class Simulation.
using System;

namespace UnityEngine {

public struct Vector3 {
    public float x, y, z;

    public Vector3(float x, float y, float z) {
        this.x = x;
        this.y = y;
        this.z = z;
    }

    public static Vector3 zero => new Vector3();
    public static Vector3 right => new Vector3(1, 0, 0);
    public static Vector3 up => new Vector3(0, 1, 0);
    public static Vector3 forward => new Vector3(0, 0, 1);
    public float magnitude => (float)Math.Sqrt(Dot(this, this));
    public Vector3 normalized => magnitude > 0 ? this / magnitude : zero;

    public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
    public static Vector3 operator -(Vector3 a, Vector3 b) => a + -1 * b;
    public static Vector3 operator *(float k, Vector3 a) => new Vector3(k * a.x, k * a.y, k * a.z);
    public static Vector3 operator /(Vector3 a, float k) => 1 / k * a;
    public static float Dot(Vector3 a, Vector3 b) => a.x * b.x + a.y * b.y + a.z * b.z;
    public static Vector3 Cross(Vector3 a, Vector3 b) => new Vector3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
    public static Vector3 Lerp(Vector3 a, Vector3 b, float t) => a + Mathf.Clamp(t, 0, 1) * (b - a);
}

// It holds the images of the three axes, which is the same rotation with plainer arithmetic.
public struct Quaternion {
    Vector3 right, up, forward;

    public static Quaternion identity => LookRotation(Vector3.forward, Vector3.up);

    public static Quaternion LookRotation(Vector3 forward, Vector3 upwards) {
        Vector3 right = Vector3.Cross(upwards, forward).normalized;
        return new Quaternion { right = right, up = Vector3.Cross(forward.normalized, right), forward = forward.normalized };
    }

    public static Quaternion Inverse(Quaternion q) =>
        LookRotation(new Vector3(q.right.z, q.up.z, q.forward.z), new Vector3(q.right.y, q.up.y, q.forward.y));

    public static Vector3 operator *(Quaternion q, Vector3 v) => v.x * q.right + v.y * q.up + v.z * q.forward;
    public static Quaternion operator *(Quaternion a, Quaternion b) => LookRotation(a * b.forward, a * b.up);
}

public static class Mathf {
    public static float Abs(float f) => Math.Abs(f);
    public static float Min(float a, float b) => Math.Min(a, b);
    public static float Max(float a, float b) => Math.Max(a, b);
    public static float Clamp(float value, float min, float max) => Min(Max(value, min), max);
    public static float MoveTowards(float current, float target, float maxDelta) => current + Clamp(target - current, -maxDelta, maxDelta);
}

public struct Color {
    public Color(float r, float g, float b) {}
    public static Color cyan => new Color();
    public static Color white => new Color();
    public static Color HSVToRGB(float h, float s, float v) => new Color();
}

public struct Color32 {
    public Color32(byte r, byte g, byte b, byte a) {}
    public static implicit operator Color(Color32 colour) => new Color();
}

}
