// Builds a road, a race and six karts from primitives. In a game you would place the same components in the editor.
using System.Linq;
using Kartwit;
using UnityEngine;

public class KartRace : MonoBehaviour {
    const float Width = 11, Slab = 3; // m across the road, and along each of its pieces
    const float Countdown = 2;        // s

    static readonly Vector3[] CentreLine = {
        new Vector3(0, 0, 0),    new Vector3(0, 0, 80),  new Vector3(35, 0, 125), new Vector3(85, 0, 100),
        new Vector3(70, 0, 45),  new Vector3(105, 0, 0), new Vector3(85, 0, -65), new Vector3(20, 0, -65),
    };
    static readonly string[] Drivers = { "easy", "normal", "hard", "expert", "bully", "daredevil" };

    [Tooltip("The last kart's own behaviour. Edit the file while the race runs.")]
    public TextAsset behaviourFile;
    public int laps = 3;

    KartwitRace race;
    Transform view;

    void Start() {
        var track = gameObject.AddComponent<KartwitTrack>();
        track.width = Width;
        track.edge = Edge.Open;
        foreach (Vector3 point in CentreLine) {
            Transform waypoint = new GameObject("Waypoint").transform;
            waypoint.SetParent(transform);
            waypoint.position = point;
        }
        race = gameObject.AddComponent<KartwitRace>();
        race.laps = laps;
        race.waiting = race.placeOnGrid = true;
        race.Happened += (racer, happened) => {
            if (happened.Kind == EventKind.Finish)
                Debug.Log($"{racer.name} finishes in place {happened.Place}, in {racer.Standing.Time:F2} s");
        };
        BuildScenery(track.Track);
        for (int i = 0; i < Drivers.Length; i++)
            BuildKart(i);
    }

    void FixedUpdate() => race.waiting = Time.timeSinceLevelLoad < Countdown;

    // The camera follows the kart that started last.
    void LateUpdate() {
        KartwitRacer last = race.Racers.FirstOrDefault(racer => racer.id == Drivers.Length - 1);
        if (last == null)
            return;
        Vector3 behind = last.transform.position - 9 * last.transform.forward + 5 * Vector3.up;
        view.position = Vector3.Lerp(view.position, behind, 5 * Time.deltaTime);
        view.rotation = Quaternion.LookRotation(last.transform.position + 2 * Vector3.up - view.position, Vector3.up);
    }

    void BuildKart(int slot) {
        var behaviour = ScriptableObject.CreateInstance<KartwitBehaviour>();
        behaviour.builtIn = new[] { Drivers[slot] + ".yaml" };
        if (slot == Drivers.Length - 1 && behaviourFile != null)
            behaviour.files = new[] { behaviourFile };

        GameObject kart = Box(Drivers[slot], new Vector3(1.1f, 0.6f, 1.8f), Color.HSVToRGB(slot / 6f, 0.8f, 1));
        var body = kart.AddComponent<Rigidbody>();
        body.useGravity = false; // it floats over the flat road, so the ground needs no collider
        body.constraints = RigidbodyConstraints.FreezePositionY | RigidbodyConstraints.FreezeRotationX |
                           RigidbodyConstraints.FreezeRotationZ;
        body.interpolation = RigidbodyInterpolation.Interpolate;

        var racer = kart.AddComponent<KartwitRacer>();
        racer.race = race;
        racer.id = slot;
        racer.behaviour = behaviour;
        racer.rideHeight = 0.4f;
        racer.topSpeed = kart.AddComponent<ArcadeKart>().topSpeed;
        kart.transform.position = new Vector3(3 * slot, racer.rideHeight, 0);
    }

    void BuildScenery(Track track) {
        var tarmac = new Color(0.3f, 0.3f, 0.33f);
        Paint(new Vector3(50, -0.1f, 30), Vector3.forward, new Vector3(400, 0.1f, 400), new Color(0.2f, 0.4f, 0.2f));
        for (float distance = 0; distance < track.GetInfo().Length; distance += Slab / 2) {
            Road road = track.GetRoad(new Location { Distance = distance });
            Paint(road.Centre.ToVector3(), road.Forward.ToVector3(), new Vector3(Width, 0.1f, Slab), tarmac);
        }
        Paint(CentreLine[0], track.GetRoad(new Location()).Forward.ToVector3(), new Vector3(Width, 0.12f, 1), Color.white);
        Light sun = new GameObject("Sun").AddComponent<Light>();
        sun.type = LightType.Directional;
        sun.transform.rotation = Quaternion.LookRotation(new Vector3(1, -2, 1), Vector3.up);
        view = new GameObject("Camera").AddComponent<Camera>().transform;
    }

    static void Paint(Vector3 position, Vector3 forward, Vector3 size, Color colour) {
        GameObject slab = Box("Ground", size, colour);
        slab.GetComponent<Collider>().enabled = false;
        slab.transform.position = position;
        slab.transform.rotation = Quaternion.LookRotation(forward, Vector3.up);
    }

    static GameObject Box(string name, Vector3 size, Color colour) {
        GameObject box = GameObject.CreatePrimitive(PrimitiveType.Cube);
        box.name = name;
        box.transform.localScale = size;
        box.GetComponent<Renderer>().material.color = colour;
        return box;
    }
}
