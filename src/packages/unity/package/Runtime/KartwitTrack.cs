using System;
using System.Linq;
using UnityEngine;

namespace Kartwit {

/// <summary>The roads of a race: waypoints with a width, waypoints whose road is found by ray casts, or a track file.</summary>
[AddComponentMenu("Kartwit/Kartwit Track")]
public sealed class KartwitTrack : MonoBehaviour {
    /// <summary>An item box, a boost pad or another tagged place.</summary>
    [Serializable]
    public struct Spot {
        public Transform place;
        [Tooltip("item_box if it is empty.")]
        public string tag;
    }

    [Tooltip("A YAML or CSV track, in world space. With one, all below but Reversed is ignored.")]
    public TextAsset file;
    [Tooltip("Its children are points along the road, in driving order from the start line. By default, this object's.")]
    public Transform path;
    [Tooltip("From edge to edge. With 0, ray casts find the road, its banking, its walls and its drops.")]
    [Min(0)] public float width = 10;
    [Tooltip("A loop, and not a stage from the first point to the last.")]
    public bool closed = true;
    public bool reversed;
    [Tooltip("The children of each are the points of a shortcut, which starts and ends on another road.")]
    public Transform[] branches = {};
    public Spot[] spots = {};

    [Header("With a width")]
    [Tooltip("The slow ground on each side of the road.")]
    [Min(0)] public float runOff;
    [Tooltip("What lies beyond it.")]
    public Edge edge = Edge.Wall;

    [Header("With ray casts, which pass through triggers and rigidbodies")]
    public LayerMask sceneryLayers = Physics.DefaultRaycastLayers;
    [Tooltip("Grass or sand that is level with the road.")]
    public LayerMask runOffLayers;
    [Tooltip("Water, lava or anything else that ends in a rescue.")]
    public LayerMask dropLayers;

    static readonly RaycastHit[] hits = new RaycastHit[64];
    static KartwitTrack probing;
    Track track;

    /// <summary>The library's track, which is built on first use. Throws a KartwitException if it cannot be.</summary>
    public Track Track => track ?? (track = Build());

    /// <summary>Builds a track of your own from the present settings. Dispose of it.</summary>
    public Track Build() {
        Track forwards = KartwitAssets.Load(file, this, BuildForwards);
        if (!reversed)
            return forwards;
        using (forwards)
            return forwards.CreateReversed();
    }

    Transform MainPath => path != null ? path : transform;

    Track BuildForwards(Host host) {
        if (file != null)
            return Track.Parse(file.name, file.bytes, host);
        if (branches.Any(branch => branch == null) || spots.Any(spot => spot.place == null))
            throw new KartwitException($"a branch or a spot of '{name}' is missing; assign it or remove it", Status.BadArgument);
        using (var pins = new Pins()) {
            RibbonDesc[] ribbons = new[] { MainPath }.Concat(branches).Select(road => DescribeRoad(road, pins)).ToArray();
            TrackDesc desc = TrackDesc.Default;
            desc.Name = pins.Text(name);
            desc.Closed = closed;
            desc.Ribbons = pins.Array(ribbons);
            desc.RibbonCount = ribbons.Length;
            desc.Spots = pins.Array(spots.Select(spot => DescribeSpot(spot, pins)).ToArray());
            desc.SpotCount = spots.Length;
            if (width <= 0)
                return Probe(desc, host);
            desc.Sections = pins.Array(Enumerable.Range(0, ribbons.Length).Select(DescribeSides).ToArray());
            desc.SectionCount = ribbons.Length;
            return Track.Create(desc, host);
        }
    }

    RibbonDesc DescribeRoad(Transform road, Pins pins) {
        RibbonDesc ribbon = RibbonDesc.Default;
        ribbon.Name = pins.Text(road == MainPath ? null : road.name);
        ribbon.Count = road.childCount;
        var points = Enumerable.Range(0, road.childCount).Select(i => road.GetChild(i).position.ToVec3());
        ribbon.Points = pins.Array(points.ToArray());
        ribbon.Width = width;
        ribbon.Smooth = true;
        return ribbon;
    }

    static SpotDesc DescribeSpot(Spot spot, Pins pins) {
        SpotDesc desc = SpotDesc.Default;
        desc.Position = spot.place.position.ToVec3();
        if (!string.IsNullOrEmpty(spot.tag))
            desc.Tag = pins.Text(spot.tag);
        return desc;
    }

    SectionDesc DescribeSides(int ribbon) {
        SectionDesc section = SectionDesc.Default;
        section.Ribbon = ribbon;
        section.LeftRunOff = section.RightRunOff = runOff;
        section.LeftEdge = section.RightEdge = (int)edge;
        return section;
    }

    Track Probe(TrackDesc desc, Host host) {
        Physics.SyncTransforms(); // a script may have placed the scenery in this very frame
        ProbeDesc probe = ProbeDesc.Default;
        probe.Probe = CastRay;
        probe.Gravity = Physics.gravity.magnitude;
        probing = this;
        return Track.CreateProbed(desc, probe, host);
    }

    static bool CastRay(IntPtr user, ref Vec3 from, ref Vec3 to, ref Hit hit) {
        Vector3 start = from.ToVector3(), way = to.ToVector3() - start;
        int layers = probing.sceneryLayers | probing.runOffLayers | probing.dropLayers;
        int count = Physics.RaycastNonAlloc(start, way.normalized, hits, way.magnitude, layers, QueryTriggerInteraction.Ignore);
        int nearest = -1;
        for (int i = 0; i < count; i++) {
            if (hits[i].rigidbody == null && (nearest < 0 || hits[i].distance < hits[nearest].distance))
                nearest = i;
        }
        if (nearest < 0)
            return false;
        hit.Position = hits[nearest].point.ToVec3();
        hit.Normal = hits[nearest].normal.ToVec3();
        int layer = 1 << hits[nearest].collider.gameObject.layer;
        if ((probing.runOffLayers & layer) != 0)
            hit.Ground = Ground.RunOff;
        if ((probing.dropLayers & layer) != 0)
            hit.Ground = Ground.Drop;
        return true;
    }

    void OnDestroy() => track?.Dispose();

    void OnDrawGizmos() {
        if (file != null)
            return;
        Gizmos.color = Color.cyan;
        DrawPath(MainPath, closed);
        foreach (Transform branch in branches.Where(branch => branch != null))
            DrawPath(branch, false);
    }

    static void DrawPath(Transform road, bool loop) {
        for (int i = 0; i < road.childCount; i++) {
            Gizmos.DrawWireSphere(road.GetChild(i).position, i == 0 ? 1.5f : 0.5f);
            if (loop || i + 1 < road.childCount)
                Gizmos.DrawLine(road.GetChild(i).position, road.GetChild((i + 1) % road.childCount).position);
        }
    }
}

}
