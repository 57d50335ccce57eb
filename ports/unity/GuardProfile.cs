using UnityEngine;

namespace Guardtune
{
    /// <summary>One kind of guard as an asset. The importer fills it from the .guard.json file beside it.</summary>
    public sealed class GuardProfile : ScriptableObject
    {
        public Blueprint guard = new Blueprint();

        /// <summary>Takes the contents of an exported .guard.json file, in the editor or in a running game.</summary>
        public void Load(string json)
        {
            guard = JsonUtility.FromJson<Blueprint>(json);
        }
    }
}
