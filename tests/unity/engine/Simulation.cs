// The stand-in's main loop, in the order of Unity's manual, and the tests' way into it.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEditor;

namespace UnityEngine {

public static class Simulation {
    const BindingFlags Private = BindingFlags.Instance | BindingFlags.Static | BindingFlags.NonPublic;

    public static readonly List<string> Console = new List<string>(), Shown = new List<string>();
    public static int GizmoLines;
    internal static readonly List<Object> Assets = new List<Object>();
    internal static readonly List<Collider> Grounds = new List<Collider>();
    static readonly List<MonoBehaviour> scripts = new List<MonoBehaviour>();
    static readonly HashSet<MonoBehaviour> started = new HashSet<MonoBehaviour>();
    static readonly List<Rigidbody> bodies = new List<Rigidbody>();

    public static void Run(float seconds) {
        for (int step = 0; step < Math.Round(seconds / Time.fixedDeltaTime); step++) {
            for (int i = 0; i < scripts.Count; i++) {
                if (scripts[i].enabled && started.Add(scripts[i]))
                    Send(scripts[i], "Start");
            }
            SendToAll("FixedUpdate");
            bodies.ForEach(body => body.Move(Time.fixedDeltaTime));
            SendToAll("LateUpdate");
            Time.timeSinceLevelLoad += Time.fixedDeltaTime;
        }
    }

    // An exception from a message is logged, and the game goes on.
    public static void Send(Object receiver, string message, params object[] arguments) {
        try {
            receiver.GetType().GetMethod(message, Private)?.Invoke(receiver, arguments);
        } catch (TargetInvocationException thrown) {
            Debug.LogException(thrown.InnerException, receiver);
        }
    }

    public static void Destroy(MonoBehaviour script) {
        script.enabled = false;
        Send(script, "OnDestroy");
        script.destroyed = true;
        scripts.Remove(script);
    }

    // Unity promises no order. This one takes the track and the race before the racers that use them.
    public static void UnloadScene() {
        scripts.ToList().ForEach(Destroy);
        bodies.Clear();
        Grounds.Clear();
        Time.timeSinceLevelLoad = 0;
    }

    public static GameObject AddGround(float height, int layer, Func<Vector3, bool> covers) {
        var ground = new GameObject("Ground") { layer = layer };
        ground.transform.position = height * Vector3.up;
        Grounds.Add(ground.AddComponent<Collider>());
        Grounds.Last().covers = covers;
        return ground;
    }

    public static void Collide(Component receiver, Vector3 normal) =>
        Send(receiver, "OnCollisionStay", new Collision { contact = new ContactPoint { normal = normal } });

    public static void Edit(TextAsset asset, string text) {
        asset.content = text;
        string[] imported = { AssetDatabase.GetAssetPath(asset) }, none = {};
        foreach (Type type in EditorTypes().Where(type => type.BaseType == typeof(AssetPostprocessor)))
            type.GetMethod("OnPostprocessAllAssets", Private).Invoke(null, new object[] { imported, none, none, none });
    }

    // Draws an object's inspector once, with every button pressed.
    public static string Inspect(Object target) {
        Type type = EditorTypes().Single(each => each.GetCustomAttribute<CustomEditor>()?.inspected == target.GetType());
        var editor = (Editor)Activator.CreateInstance(type);
        editor.target = target;
        Shown.Clear();
        editor.OnInspectorGUI();
        return string.Join("\n", Shown);
    }

    internal static Component Add(GameObject owner, Component component) {
        component.gameObject = owner;
        owner.components.Add(component);
        if (component is Rigidbody)
            bodies.Add((Rigidbody)component);
        if (component is MonoBehaviour) {
            scripts.Add((MonoBehaviour)component);
            Send(component, "Awake");
            Send(component, "OnEnable");
        }
        return component;
    }

    static readonly Dictionary<Type, int> orders = new Dictionary<Type, int>();

    static int OrderOf(MonoBehaviour script) {
        Type type = script.GetType();
        return orders.ContainsKey(type) ? orders[type] : orders[type] = type.GetCustomAttribute<DefaultExecutionOrder>()?.order ?? 0;
    }

    static void SendToAll(string message) {
        foreach (MonoBehaviour script in scripts.OrderBy(OrderOf).ToList()) {
            if (script.enabled && started.Contains(script))
                Send(script, message);
        }
    }

    static Type[] EditorTypes() => Assembly.Load("Kartwit.Editor").GetTypes();
}

}
