using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Kartwit {

// In Play mode: the racer's findings and its best scores.
[CustomEditor(typeof(KartwitRacer))]
sealed class KartwitRacerEditor : UnityEditor.Editor {
    const int ScoresShown = 8;

    public override bool RequiresConstantRepaint() => Application.isPlaying;

    public override void OnInspectorGUI() {
        DrawDefaultInspector();
        var racer = (KartwitRacer)target;
        if (!racer.IsBot)
            return;
        EditorGUILayout.LabelField($"Place {racer.Standing.Place}, lap {racer.Standing.Laps + 1}");
        foreach (KeyValuePair<string, float> score in racer.Scores().Take(ScoresShown))
            EditorGUI.ProgressBar(EditorGUILayout.GetControlRect(), score.Value, $"{score.Key}  {score.Value:F2}");
        foreach (Finding finding in racer.Health())
            EditorGUILayout.HelpBox($"{finding.Text} {finding.Advice}", MessageType.Warning);
    }
}

}
