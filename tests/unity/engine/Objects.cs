// Objects, components and assets. As in Unity, a destroyed object equals null.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;

namespace UnityEngine {

public class Object {
    internal bool destroyed;

    public virtual string name { get; set; } = "";

    public static bool operator ==(Object a, Object b) => ReferenceEquals(Living(a), Living(b));
    public static bool operator !=(Object a, Object b) => !(a == b);
    public override bool Equals(object other) => ReferenceEquals(this, other);
    public override int GetHashCode() => base.GetHashCode();

    static Object Living(Object thing) => ReferenceEquals(thing, null) || thing.destroyed ? null : thing;
}

public enum PrimitiveType { Cube }

public sealed class GameObject : Object {
    internal readonly List<Component> components = new List<Component>();
    public int layer { get; set; }
    public Transform transform { get; }

    public GameObject(string name) {
        this.name = name;
        transform = AddComponent<Transform>();
    }

    public static GameObject CreatePrimitive(PrimitiveType type) {
        var made = new GameObject(type.ToString());
        made.AddComponent<Renderer>();
        made.AddComponent<Collider>();
        return made;
    }

    public T AddComponent<T>() where T : Component => (T)Simulation.Add(this, (Component)Activator.CreateInstance(typeof(T)));
    public T GetComponent<T>() => components.OfType<T>().FirstOrDefault();
}

public class Component : Object {
    public GameObject gameObject { get; internal set; }
    public Transform transform => destroyed ? throw new InvalidOperationException("it has been destroyed") : gameObject.transform;
    public override string name => gameObject.name;

    public T GetComponent<T>() => gameObject.GetComponent<T>();
    public bool TryGetComponent<T>(out T component) => (component = GetComponent<T>()) != null;

    public T GetComponentInParent<T>() {
        T found;
        return TryGetComponent(out found) || transform.parent == null ? found : transform.parent.GetComponentInParent<T>();
    }
}

public class Behaviour : Component {
    bool on = true;

    public bool enabled {
        get => on;
        set {
            if (on != value)
                Simulation.Send(this, (on = value) ? "OnEnable" : "OnDisable");
        }
    }
}

public class MonoBehaviour : Behaviour {}

public class Transform : Component {
    readonly List<Transform> children = new List<Transform>();

    public Transform parent { get; private set; }
    public Vector3 localPosition { get; set; }
    public Quaternion localRotation { get; set; } = Quaternion.identity;
    public Vector3 localScale { get; set; }
    public Vector3 forward => rotation * Vector3.forward;
    public Vector3 right => rotation * Vector3.right;
    public Vector3 up => rotation * Vector3.up;
    public int childCount => children.Count;

    public Vector3 position {
        get => parent == null ? localPosition : parent.position + parent.rotation * localPosition;
        set => localPosition = parent == null ? value : Quaternion.Inverse(parent.rotation) * (value - parent.position);
    }

    public Quaternion rotation {
        get => parent == null ? localRotation : parent.rotation * localRotation;
        set => localRotation = parent == null ? value : Quaternion.Inverse(parent.rotation) * value;
    }

    public Transform GetChild(int index) => children[index];

    public void SetParent(Transform above) {
        Vector3 was = position;
        (parent = above).children.Add(this);
        position = was;
    }
}

public class ScriptableObject : Object {
    public static T CreateInstance<T>() where T : ScriptableObject {
        var made = (T)Activator.CreateInstance(typeof(T));
        Simulation.Assets.Add(made);
        return made;
    }
}

public class TextAsset : Object {
    internal string content;

    public TextAsset(string text) {
        content = text;
    }

    public byte[] bytes => Encoding.UTF8.GetBytes(content);
}

public static class Resources {
    public static T[] FindObjectsOfTypeAll<T>() where T : Object => Simulation.Assets.OfType<T>().ToArray();
}

public static class Time {
    public static float fixedDeltaTime => 0.02f;
    public static float deltaTime => fixedDeltaTime;
    public static float timeSinceLevelLoad { get; internal set; }
}

public static class Application {
    public static string persistentDataPath => ".";
    public static bool isPlaying => true;
}

public static class Debug {
    public static void Log(object message) => Simulation.Console.Add($"log: {message}");
    public static void LogWarning(object message, Object context) => Simulation.Console.Add($"warning: {message}");
    public static void LogError(object message, Object context) => Simulation.Console.Add($"error: {message}");
    public static void LogException(Exception exception, Object context) => LogError($"{exception.GetType().Name}: {exception.Message}", context);
}

public static class Gizmos {
    public static Color color { get; set; }
    public static void DrawLine(Vector3 from, Vector3 to) => Simulation.GizmoLines++;
    public static void DrawWireSphere(Vector3 center, float radius) {}
}

public enum LightType { Directional }
public class Light : Behaviour { public LightType type { get; set; } }
public class Camera : Behaviour {}
public class Material : Object { public Color color { get; set; } }
public class Renderer : Component { public Material material { get; } = new Material(); }
// The package never uses this one. It is here because the binding has a type of the same name.
public class Canvas : Behaviour {}

public class AddComponentMenu : Attribute { public AddComponentMenu(string menuName) {} }
public class CreateAssetMenuAttribute : Attribute { public string menuName { get; set; } public string fileName { get; set; } }
public class HeaderAttribute : Attribute { public HeaderAttribute(string header) {} }
public class MinAttribute : Attribute { public MinAttribute(float min) {} }
public class RequireComponent : Attribute { public RequireComponent(Type first, Type second) {} }
public class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) {} }

public class DefaultExecutionOrder : Attribute {
    public int order { get; }

    public DefaultExecutionOrder(int order) {
        this.order = order;
    }
}

}
