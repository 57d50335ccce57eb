// Stand-ins for the few parts of UnityEditor that the importer uses.
using System;
using System.Collections.Generic;
using System.IO;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public class AssetPostprocessor { }

    public sealed class InitializeOnLoadMethodAttribute : Attribute { }

    public sealed class MenuItem : Attribute
    {
        public MenuItem(string itemName) { }
    }

    public static class EditorApplication
    {
        public delegate void CallbackFunction();

        public static CallbackFunction delayCall;
    }

    public static class EditorUtility
    {
        public static void SetDirty(Object target) { }
    }

    public static class AssetDatabase
    {
        private static readonly Dictionary<string, Object> Assets = new Dictionary<string, Object>();

        public static string[] GetAllAssetPaths() => Directory.GetFiles("Assets", "*", SearchOption.AllDirectories);

        public static T LoadAssetAtPath<T>(string path) where T : Object => Assets.ContainsKey(path) ? (T)Assets[path] : null;

        public static void CreateAsset(Object asset, string path)
        {
            if (path.StartsWith("Assets/StreamingAssets/", StringComparison.Ordinal))
            {
                throw new InvalidOperationException("no asset can be made at " + path);
            }
            Assets[path] = asset;
            File.WriteAllText(path, "");
        }

        public static void SaveAssets() { }
    }
}

namespace UnityEditor.Build
{
    public interface IPreprocessBuildWithReport
    {
        int callbackOrder { get; }

        void OnPreprocessBuild(Reporting.BuildReport report);
    }
}

namespace UnityEditor.Build.Reporting
{
    public sealed class BuildReport { }
}
