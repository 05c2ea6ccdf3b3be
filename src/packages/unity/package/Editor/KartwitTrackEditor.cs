using System.IO;
using UnityEditor;
using UnityEngine;

namespace Kartwit {

// Adds a button that writes the track as YAML.
[CustomEditor(typeof(KartwitTrack))]
sealed class KartwitTrackEditor : UnityEditor.Editor {
    public override void OnInspectorGUI() {
        DrawDefaultInspector();
        if (!GUILayout.Button("Save as a track file..."))
            return;
        string path = EditorUtility.SaveFilePanelInProject("Save the track", target.name, "yaml", "Choose a name.");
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

}
