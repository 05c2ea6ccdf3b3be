// Bodies that slide on a level plane and never collide, and level patches of ground for rays to hit.
using System;

namespace UnityEngine {

public enum ForceMode { VelocityChange }
public enum QueryTriggerInteraction { Ignore }
public enum RigidbodyInterpolation { Interpolate }
[Flags] public enum RigidbodyConstraints { FreezePositionY = 4, FreezeRotationX = 16, FreezeRotationZ = 64 }

public struct LayerMask {
    public int value { get; set; }
    public static implicit operator int(LayerMask mask) => mask.value;
    public static implicit operator LayerMask(int value) => new LayerMask { value = value };
}

public class Rigidbody : Component {
    internal Vector3 motion;

#if UNITY_6000_0_OR_NEWER
    public Vector3 linearVelocity { get => motion; set => motion = value; }
#else
    public Vector3 velocity { get => motion; set => motion = value; }
#endif
    public Vector3 angularVelocity { get; set; }
    public Vector3 position { get => transform.position; set => transform.position = value; }
    public Quaternion rotation { get => transform.rotation; set => transform.rotation = value; }
    public Vector3 worldCenterOfMass => position;
    public bool isKinematic { get; set; }
    public bool useGravity { get; set; }
    public RigidbodyConstraints constraints { get; set; }
    public RigidbodyInterpolation interpolation { get; set; }

    public Vector3 GetPointVelocity(Vector3 point) => motion + Vector3.Cross(angularVelocity, point - position);
    public void AddForce(Vector3 force, ForceMode mode) => motion += force;

    internal void Move(float dt) {
        position += dt * motion;
        rotation = Quaternion.LookRotation(transform.forward + dt * Vector3.Cross(angularVelocity, transform.forward), Vector3.up);
    }
}

public class Collider : Component {
    internal Func<Vector3, bool> covers;
    public bool enabled { get; set; }
}

public struct RaycastHit {
    public Collider collider { get; internal set; }
    public Rigidbody rigidbody => collider.GetComponent<Rigidbody>();
    public Vector3 point { get; set; }
    public Vector3 normal { get; set; }
    public float distance { get; set; }
}

public struct ContactPoint {
    public Vector3 normal { get; internal set; }
}

public class Collision {
    internal ContactPoint contact;
    public int contactCount => 1;
    public ContactPoint GetContact(int index) => contact;
}

public class Physics {
    public const int DefaultRaycastLayers = -5;
    public static Vector3 gravity => new Vector3(0, -9.81f, 0);

    public static void SyncTransforms() {}

    // As in Unity, the hits are in no particular order.
    public static int RaycastNonAlloc(Vector3 origin, Vector3 direction, RaycastHit[] results, float maxDistance, int layerMask,
                                      QueryTriggerInteraction queryTriggerInteraction) {
        int count = 0;
        foreach (Collider ground in Simulation.Grounds) {
            float distance = (ground.transform.position.y - origin.y) / direction.y;
            Vector3 point = origin + distance * direction;
            bool inReach = direction.y < 0 && distance >= 0 && distance <= maxDistance;
            if (inReach && (layerMask >> ground.gameObject.layer & 1) != 0 && ground.covers(point))
                results[count++] = new RaycastHit { collider = ground, point = point, normal = Vector3.up, distance = distance };
        }
        return count;
    }
}

}
