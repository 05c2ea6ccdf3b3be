// What the Inspector shows of a behaviour, a track and a racer, and hot reload.
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Kartwit {

// Checks the files as `kartwit check` would, after every edit.
[CustomEditor(typeof(KartwitBehaviour))]
sealed class KartwitBehaviourEditor : UnityEditor.Editor {
    readonly List<KeyValuePair<string, MessageType>> messages = new List<KeyValuePair<string, MessageType>>();
    int checkedRevision = -1;

    public override void OnInspectorGUI() {
        DrawDefaultInspector();
        var asset = (KartwitBehaviour)target;
        // The boxes must be the same in a frame's layout pass and in its others.
        if (checkedRevision != asset.Revision && UnityEngine.Event.current.type == EventType.Layout)
            Check(asset);
        foreach (KeyValuePair<string, MessageType> message in messages)
            EditorGUILayout.HelpBox(message.Key, message.Value);
    }

    void Check(KartwitBehaviour asset) {
        checkedRevision = asset.Revision;
        messages.Clear();
        try {
            using (Behaviour behaviour = asset.Load(text => Say(text, MessageType.Warning))) {
                var actions = Enumerable.Range(0, behaviour.Count(Part.Action)).Select(i => behaviour.Name(Part.Action, i));
                Say("Actions: " + string.Join(", ", actions), MessageType.Info);
            }
        } catch (KartwitException error) {
            Say(error.Message, MessageType.Error);
        }
    }

    void Say(string text, MessageType type) => messages.Add(new KeyValuePair<string, MessageType>(text, type));
}

[CustomEditor(typeof(KartwitTrack))]
sealed class KartwitTrackEditor : UnityEditor.Editor {
    public override void OnInspectorGUI() {
        DrawDefaultInspector();
        if (!GUILayout.Button("Save as a track file..."))
            return;
        string path = EditorUtility.SaveFilePanelInProject("Save the track", target.name, "yaml", "For the tool, or to probe only once.");
        if (path != "")
            Save((KartwitTrack)target, path);
        GUIUtility.ExitGUI();
    }

    // The file is touched only once the track has been built.
    static void Save(KartwitTrack component, string path) {
        var text = new MemoryStream();
        using (Track track = component.Build())
        using (var pins = new Pins())
            track.Write(pins.Sink(text));
        File.WriteAllBytes(path, text.ToArray());
        AssetDatabase.ImportAsset(path);
    }
}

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

sealed class KartwitReloader : AssetPostprocessor {
    static void OnPostprocessAllAssets(string[] imported, string[] deleted, string[] moved, string[] movedFrom) {
        var changed = new HashSet<string>(imported);
        foreach (KartwitBehaviour asset in Resources.FindObjectsOfTypeAll<KartwitBehaviour>()) {
            if (asset.files.Concat(asset.extended).Any(file => changed.Contains(AssetDatabase.GetAssetPath(file))))
                asset.Reload();
        }
    }
}

}
