using Maniple.Interop;

namespace Maniple
{
    // Changes to the level, for this world alone.
    public sealed unsafe partial class World
    {
        public Id AddObstacle(ObstacleDef def)
        {
            using var scratch = Scratch.Take();
            Errors.Check(Api.maniple_world_add_obstacle(handle, scratch.Put(def), out Id id));
            return id;
        }

        public void SetOpen(Id obstacle, bool open) => Errors.Check(Api.maniple_world_set_open(handle, obstacle, open));

        public bool IsOpen(Id obstacle)
        {
            Errors.Check(Api.maniple_world_is_open(handle, obstacle, out bool isOpen));
            return isOpen;
        }

        public Id AddArea(AreaDef def)
        {
            using var scratch = Scratch.Take();
            Errors.Check(Api.maniple_world_add_area(handle, scratch.Put(def), out Id id));
            return id;
        }

        public Id AddLink(LinkDef def)
        {
            using var scratch = Scratch.Take();
            Errors.Check(Api.maniple_world_add_link(handle, scratch.Put(def), out Id id));
            return id;
        }

        public Id AddGeometry(Mesh mesh)
        {
            using var scratch = Scratch.Take();
            Errors.Check(Api.maniple_world_add_geometry(handle, scratch.Put(mesh), out Id id));
            return id;
        }

        public void Unload(Region region) => Errors.Check(Api.maniple_world_unload(handle, region));

        public void Load(Region region) => Errors.Check(Api.maniple_world_load(handle, region));

        /// <summary>For a host's own terrain: its answers within the region have changed.</summary>
        public void TerrainChanged(Region region) => Errors.Check(Api.maniple_world_terrain_changed(handle, region));

        public Answer Sight(Vec3 from, Vec3 to)
        {
            Errors.Check(Api.maniple_world_sight(handle, from, to, out Answer answer));
            return answer;
        }
    }
}
