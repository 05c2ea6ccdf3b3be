using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Kartwit {

// Shows the errors and warnings of its files, after every edit.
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

}
