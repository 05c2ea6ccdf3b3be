// A kart's physics, which stands for your own. All that it takes from kartwit is the four controls in FixedUpdate.
using Kartwit;
using UnityEngine;

[RequireComponent(typeof(Rigidbody), typeof(KartwitRacer))]
public class ArcadeKart : MonoBehaviour {
    public float topSpeed = 24;                       // m/s
    public float engine = 8, brakes = 14, grip = 14;  // m/s²
    public float fullLock = 5;                        // m of radius

    KartwitRacer racer;
    Rigidbody body;

    void Awake() {
        racer = GetComponent<KartwitRacer>();
        body = GetComponent<Rigidbody>();
    }

    void FixedUpdate() => Drive(racer.Steer, racer.Reverse ? -racer.Throttle : racer.Throttle, racer.Brake);

    void Drive(float steer, float throttle, float brake) {
        float dt = Time.fixedDeltaTime;
        Vector3 velocity = body.GetPointVelocity(body.worldCenterOfMass);
        float speed = Vector3.Dot(velocity, transform.forward), slide = Vector3.Dot(velocity, transform.right);
        float next = Mathf.Min(Mathf.MoveTowards(speed, 0, brakes * brake * dt) + engine * throttle * dt, topSpeed);
        float hold = Mathf.Clamp(-slide, -grip * dt, grip * dt);
        body.AddForce((next - speed) * transform.forward + hold * transform.right, ForceMode.VelocityChange);
        float tightest = Mathf.Min(1 / fullLock, grip / Mathf.Max(speed * speed, 1));
        body.angularVelocity = steer * tightest * speed * Vector3.up;
    }
}
