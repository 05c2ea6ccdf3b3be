using System;
using System.Linq;
using UnityEngine;

namespace Kartwit {

/// <summary>What a racer or an agent wants: built-in behaviours and YAML files, applied in order.</summary>
[CreateAssetMenu(menuName = "Kartwit/Behaviour", fileName = "Behaviour")]
public sealed class KartwitBehaviour : ScriptableObject {
    [Tooltip("Built-in behaviours to start from, such as hard.yaml and then bully.yaml. By default, racer.yaml.")]
    public string[] builtIn = {};
    [Tooltip("Your own YAML files, applied in order after those.")]
    public TextAsset[] files = {};
    [Tooltip("The files that yours name under `extends`. They are found by name, whatever their folder.")]
    public TextAsset[] extended = {};
    [Tooltip("Turn this off for a behaviour of plain Agents, which has no racing inputs or manoeuvres.")]
    public bool racing = true;

    /// <summary>It counts the calls of Reload.</summary>
    public int Revision { get; private set; }

    /// <summary>Makes the running races read it again at their next step. The editor calls this after an edit.</summary>
    public void Reload() => Revision++;

    /// <summary>Loads the files, and throws a KartwitException if one is bad. Dispose of the result.</summary>
    /// <param name="warn">Gets each warning. By default they go to the console.</param>
    public Behaviour Load(Action<string> warn = null) {
        if (files.Any(file => file == null))
            throw new KartwitException($"one of the files of '{name}' is missing; assign it or remove it", Status.BadArgument);
        string[] paths = builtIn.Concat(files.Select(KartwitAssets.NameOf)).DefaultIfEmpty("racer.yaml").ToArray();
        warn = warn ?? (text => Debug.LogWarning(KartwitAssets.Plain(text), this));
        using (var pins = new Pins()) {
            Layer[] layers = paths.Select(path => new Layer { Path = pins.Text(path) }).ToArray();
            return KartwitAssets.Load(files.Concat(extended), warn,
                                      host => racing ? Kwit.RacingLoadLayers(layers, host) : Behaviour.LoadLayers(layers, host));
        }
    }

    void OnValidate() => Reload();
}

}
