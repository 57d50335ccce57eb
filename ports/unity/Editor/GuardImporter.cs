// Below an assembly definition, a folder named Editor goes into builds like any other.
#if UNITY_EDITOR
using System;
using System.IO;
using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;
using UnityEngine;

namespace Guardtune
{
    /// <summary>
    /// Keeps NAME.asset in step with each NAME.guard.json. The asset is changed in place, so scenes keep their
    /// references to it.
    /// </summary>
    public sealed class GuardImporter : AssetPostprocessor
    {
        private const string Ending = ".guard.json";

        /// <summary>Imports at once, so it suits a build script and -executeMethod.</summary>
        [MenuItem("Tools/guardtune/Import Guards")]
        public static void ImportAll()
        {
            Import(AssetDatabase.GetAllAssetPaths());
        }

        [MenuItem("Tools/guardtune/Check Traces")]
        public static void CheckTraces()
        {
            foreach (var path in Array.FindAll(AssetDatabase.GetAllAssetPaths(), IsGuard))
            {
                var profile = AssetDatabase.LoadAssetAtPath<GuardProfile>(AssetPath(path));
                if (profile == null)
                {
                    Debug.LogError(path + " has not been imported: choose Tools > guardtune > Import Guards");
                    continue;
                }
                var trace = Path.Combine(Path.GetDirectoryName(path), "conformance", profile.guard.name + ".trace.txt");
                string report;
                if (Conformance.Replay(profile.guard, File.Exists(trace) ? File.ReadAllText(trace) : "", out report))
                {
                    Debug.Log(report);
                }
                else
                {
                    Debug.LogError(report);
                }
            }
        }

        // On the first import the JSON arrives before this script has been compiled.
        [InitializeOnLoadMethod]
        private static void ImportWhenReady()
        {
            EditorApplication.delayCall += () => Import(Array.FindAll(AssetDatabase.GetAllAssetPaths(), HasNoAsset));
        }

        private static void OnPostprocessAllAssets(string[] imported, string[] deleted, string[] moved, string[] movedFrom)
        {
            if (Application.isBatchMode)
            {
                // A batch run may quit before any delayed call is made.
                Import(imported);
            }
            else if (Array.Exists(imported, IsGuard))
            {
                EditorApplication.delayCall += () => Import(imported);
            }
        }

        private static void Import(string[] paths)
        {
            foreach (var path in Array.FindAll(paths, IsGuard))
            {
                var existing = AssetDatabase.LoadAssetAtPath<GuardProfile>(AssetPath(path));
                var json = File.ReadAllText(path);
                if (existing == null)
                {
                    var profile = ScriptableObject.CreateInstance<GuardProfile>();
                    profile.Load(json);
                    AssetDatabase.CreateAsset(profile, AssetPath(path));
                }
                else
                {
                    existing.Load(json);
                    EditorUtility.SetDirty(existing);
                    AssetDatabase.SaveAssets();
                }
            }
        }

        // No asset can be made in StreamingAssets. A game reads a guard from there with GuardProfile.Load.
        private static bool IsGuard(string path) =>
            path.StartsWith("Assets/", StringComparison.Ordinal)
            && !path.StartsWith("Assets/StreamingAssets/", StringComparison.OrdinalIgnoreCase)
            && path.EndsWith(Ending, StringComparison.Ordinal);

        private static bool HasNoAsset(string path) => IsGuard(path) && !File.Exists(AssetPath(path));

        private static string AssetPath(string path) => path.Substring(0, path.Length - Ending.Length) + ".asset";
    }

    /// <summary>Imports before every build, so that none is made with a guard that is missing or out of date.</summary>
    public sealed class GuardBuildStep : IPreprocessBuildWithReport
    {
        public int callbackOrder => 0;

        public void OnPreprocessBuild(BuildReport report)
        {
            GuardImporter.ImportAll();
        }
    }
}
#endif
