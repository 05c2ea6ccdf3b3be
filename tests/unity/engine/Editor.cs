// The editor's classes. What an inspector shows goes to Simulation.Shown.
using System;
using UnityEngine;

namespace UnityEngine {

public enum EventType { Layout }
public struct Rect {}

public sealed class Event {
    public static Event current { get; } = new Event();
    public EventType type { get; set; }
}

public class GUILayout { public static bool Button(string text) => true; }
public class GUIUtility { public static void ExitGUI() {} }

}

namespace UnityEditor {

public enum MessageType { Info, Warning, Error }
public class AssetPostprocessor {}

public class CustomEditor : Attribute {
    internal readonly Type inspected;

    public CustomEditor(Type inspectedType) {
        inspected = inspectedType;
    }
}

public class Editor : ScriptableObject {
    public UnityEngine.Object target { get; set; }
    public virtual void OnInspectorGUI() {}
    public virtual bool RequiresConstantRepaint() => false;
    public bool DrawDefaultInspector() => false;
}

public sealed class EditorGUILayout {
    public static void HelpBox(string message, MessageType type) => Simulation.Shown.Add($"{type}: {message}");
    public static void LabelField(string label) => Simulation.Shown.Add(label);
    public static Rect GetControlRect() => new Rect();
}

public sealed class EditorGUI {
    public static void ProgressBar(Rect position, float value, string text) => Simulation.Shown.Add(text);
}

public class EditorUtility {
    public static string SaveFilePanelInProject(string title, string defaultName, string extension, string message) => $"{defaultName}.{extension}";
}

public sealed class AssetDatabase {
    public static string GetAssetPath(UnityEngine.Object assetObject) => assetObject == null ? "" : $"Assets/{assetObject.name}.yaml";
    public static void ImportAsset(string path) {}
}

}
