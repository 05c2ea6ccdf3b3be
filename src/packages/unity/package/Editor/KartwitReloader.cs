using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Kartwit {

// Hot reload: tells each behaviour asset when one of its files has been saved.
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
