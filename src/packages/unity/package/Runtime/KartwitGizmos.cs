// Draws what the library sees in the Scene view.
using System;
using UnityEngine;

namespace Kartwit {

static class KartwitGizmos {
    static readonly CanvasLineFn line = (IntPtr user, ref Vec3 from, ref Vec3 to, uint colour) => {
        Gizmos.color = ColourOf(colour);
        Gizmos.DrawLine(from.ToVector3(), to.ToVector3());
    };

    static readonly CanvasPointFn point = (IntPtr user, ref Vec3 at, float radius, uint colour) => {
        Gizmos.color = ColourOf(colour);
        Gizmos.DrawWireSphere(at.ToVector3(), radius);
    };

    // A handle of all zeros draws every racer.
    public static void Draw(Race race, Racer racer) {
        Canvas canvas = Canvas.Default;
        canvas.Line = line;
        canvas.Point = point;
        race.Draw(racer, canvas);
    }

    static Color ColourOf(uint rgba) => new Color32((byte)(rgba >> 24), (byte)(rgba >> 16), (byte)(rgba >> 8), (byte)rgba);
}

}
